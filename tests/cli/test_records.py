"""Mail, references, chats and nested JSON, in folders and through the commands that use fields."""

import json
import mailbox
import shutil
from email.message import EmailMessage

from input_files import put
from workspace_views import token_lines


def found(cli, query, *conditions):
    where = [word for condition in conditions for word in ("--where", condition)]
    return {hit["id"]: hit["fields"] for hit in cli.json("search", "ws", query, "-k", 200, *where)["hits"]}


def message(post, number):
    mail = EmailMessage()
    mail["From"] = f"{post['label'].title()} Fan <{post['label']}@example.org>"
    mail["Subject"] = "Re: " + post["title"]
    mail["Date"] = f"Mon, 1 Jan {2020 + number % 3} 10:00:00 +0000"
    mail["Message-ID"] = f"<{post['id']}@example.org>"
    mail.set_content(post["text"] + "\n\nOn 1 Jan 2019, Ann wrote:\n> zeppelin\n")
    return mail


def test_every_kind_of_mailbox_gives_one_corpus(cli, posts):
    boxes = [mailbox.mbox(cli.folder / "all.mbox"), mailbox.Maildir(cli.folder / "maildir")]
    for number, post in enumerate(posts(60)):
        put(cli, f"files/in/{number:02}.eml", message(post, number).as_string())
        for box in boxes:
            box.add(message(post, number))
    boxes[0].close()
    put(cli, "files/bad.eml", "no message")
    shutil.make_archive(cli.folder / "files", "zip", cli.folder / "files")
    corpora = []
    for name in ("all.mbox", "maildir", "files", "files.zip"):
        report = cli.json("import", name, "-o", "ws", "--force")["imported"]
        assert (report["read"], report["skipped"]) == (60, int(name.startswith("files"))), name
        corpora.append(sorted(sorted(line.split()[1:]) for line in token_lines(cli)))
    assert all(corpus == corpora[0] for corpus in corpora)
    assert "zeppelin" not in str(corpora[0])

    put(cli, "files/note.txt", "rocket")
    assert cli.json("build", "files", "-o", "ws", "--force", "--topics", 3)["documents"] == 61
    hits = found(cli, "rocket", "sender=Space Fan", "date=2020")
    assert len(hits) == 20
    assert hits["in/00.eml"]["folder"] == "in"
    shutil.copy(cli.folder / "all.mbox", cli.folder / "files")
    assert cli.json("import", "files", "-o", "both")["documents"] == 121


def test_a_folder_of_exports_from_several_databases(cli, posts):
    forms = {
        "a.ris": "TY  - JOUR\nID  - {id}\nTI  - {title}\nAB  - {text}\nAU  - Reed, A\nPY  - {year}\n"
        "KW  - {label}\nER  - \n",
        "b.bib": "@article{{{id}, title={{{title}}}, abstract={{{text}}}, author={{A Reed}}, year={year},\n"
        "keywords={{{label}}}}}\n",
        "savedrecs.txt": "PT J\nAU Reed, A\nTI {title}\nDE {label}\nAB {text}\nPY {year}\nUT {id}\nER\n\n",
        "pubmed.txt": "PMID- {id}\nTI  - {title}\nAB  - {text}\nFAU - Reed, A\nDP  - {year} Jan\nOT  - {label}\n\n",
    }
    records = [post | {"year": 2010 + n // 20} for n, post in enumerate(posts(80))]
    for n, (name, form) in enumerate(forms.items()):
        put(cli, "refs/" + name, "".join(form.format(**record) for record in records[n::4]))
    put(cli, "refs/README.txt", "Searched in May")
    put(cli, "refs/failed.ris", "Your session has expired")
    assert cli.json("build", "refs", "-o", "ws", "--topics", 3, "--modality", "keywords")["documents"] == 80
    wanted = {record["id"] for record in records if record["label"] == "food" and record["year"] >= 2012}
    assert set(found(cli, "bread", "keywords=food", "year>=2012", "authors=Reed, A")) == wanted
    assert "2013" in cli("trends", "ws").stdout
    assert cli.json("import", *(f"refs/{name}" for name in forms), "-o", "named")["documents"] == 80


def test_a_folder_of_web_of_science_tables(cli, posts):
    rows = [f"J\tReed, A\t{post['title']}\t{post['text']}\t2010\tWOS:{n}\t\n" for n, post in enumerate(posts(20))]
    for name, some in (("savedrecs.txt", rows[:10]), ("savedrecs (1).txt", rows[10:])):
        put(cli, "wos/" + name, "\ufeffPT\tAU\tTI\tAB\tPY\tUT\n" + "".join(some))
    assert cli.json("import", "wos", "-o", "ws")["documents"] == 20


def test_slack_export(cli, posts):
    put(cli, "slack/users.json", json.dumps([{"id": "U1", "name": "ann", "profile": {"real_name": "Ann Reed"}}]))
    put(cli, "slack/channels.json", json.dumps([{"id": "C1", "name": "food", "purpose": {"value": "Lunch"}}]))
    put(cli, "slack/integration_logs.json", "[]")
    for n, post in enumerate(posts(30)):
        common = {"type": "message", "user": "U1", "ts": f"{1709287200 + 86400 * n}.000100"}
        text = "<@U1> " + post["text"]
        day = [common | {"subtype": "channel_join", "text": "<@U1> has joined"}, common | {"text": text}]
        put(cli, f"slack/{post['label']}/2024-03-{n + 1:02}.json", json.dumps(day, indent=4))
    assert cli.json("build", "slack", "-o", "ws", "--topics", 3)["documents"] == 30
    first = "space/1709287200.000100"
    assert found(cli, "rocket", "date=2024-03-01") == {
        first: {"sender": "Ann Reed", "date": "2024-03-01", "chat": "space"}
    }
    assert len(found(cli, "Reed")) == 30


def test_whatsapp_archive_with_its_media(cli, posts):
    lines = (f"[21/03/2024, 09:00:00] {post['label']}: {post['text']}\n" for post in posts(30))
    put(cli, "chat/_chat.txt", "".join(lines))
    for n in range(100):
        put(cli, f"chat/{n:04}-AUDIO.opus", "OggS")
    shutil.make_archive(cli.folder / "chat", "zip", cli.folder / "chat")
    assert cli.json("build", "chat.zip", "-o", "ws", "--topics", 3)["documents"] == 30
    assert "food" in cli("shares", "ws", "--by", "sender").stdout


def test_nested_fields_filter_and_group(cli, posts):
    items = [{"id": post["id"], "post": {"body": post["text"]}, "user": {"name": post["label"]}} for post in posts(30)]
    put(cli, "a.json", json.dumps({"old": items[:15], "new": {"items": items}}, indent=1))
    assert "--records" in cli("import", "a.json", "-o", "ws", status=1).stderr
    cli("build", "a.json", "-o", "ws", "--topics", 3, "--records", "new.items", "--text", "post.body")
    assert set(found(cli, "bread", "user.name=food")) == {item["id"] for item in items[1::3]}
    assert "sport" in cli("shares", "ws", "--by", "user.name").stdout
