"""Documents on made-up subjects. All the words of a subject start with its stem."""

import random

from workspace_views import subject_topics

STEMS = ["alb", "bor", "cam", "dun", "elk", "fen", "gur", "hop", "ilm"]
ENDINGS = ["ax", "ek", "im", "ob", "ut", "ash", "orn", "ulk", "iz", "ow", "ap", "eth"]


def planted(subjects, count=40, first=0):
    generator = random.Random(first)
    for number in range(first, first + count * len(subjects)):
        stem = subjects[number % len(subjects)]
        words = [stem + ending for ending in generator.choices(ENDINGS, range(12, 0, -1), k=30)]
        words += [other + generator.choice(ENDINGS) for other in generator.choices(subjects, k=3)]
        generator.shuffle(words)
        yield {"id": f"{stem}{number}", "text": " ".join(words), "tag": stem}


def by_subject(cli, level=2):
    return {topic["words"][0]["word"][:3]: name for name, topic in subject_topics(cli, level=level).items()}


def ids(report, key):
    return [topic["id"] for topic in report[key]]
