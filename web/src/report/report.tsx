// The findings as one document, to read from top to bottom or to print.
import type { JSX } from "preact";
import { FigureCard } from "../figures/figure";
import type { DescribedTopic, Findings, FindingsSection, QuotedDocument } from "../types";
import { counted, percent } from "../ui/format";

function Quotation({ title, text, fields }: QuotedDocument): JSX.Element {
  return (
    <blockquote>
      {title && <strong>{title}</strong>}
      <p class="text">{text}</p>
      {Object.entries(fields).map(([name, value]) => (
        <p key={name} class="faint small">
          {name}: {value}
        </p>
      ))}
    </blockquote>
  );
}

function TopicEntry({ topic, unit, isLeaf }: { topic: DescribedTopic; unit: string; isLeaf: boolean }): JSX.Element {
  return (
    <div class={isLeaf ? "entry" : "entry broad"} style={{ "--hue": topic.colour, "--depth": topic.level - 1 }}>
      <header>
        <h3>
          {topic.name} <span class="id">{topic.id}</span>
        </h3>
        <span class="faint number">
          {counted(topic.size, unit)} · share {percent(topic.share)}
        </span>
      </header>
      <p>{topic.words.join(", ")}</p>
      {Object.entries(topic.modalities).map(([name, words]) => (
        <p key={name} class="faint">
          {name}: {words.slice(0, 6).join(", ")}
        </p>
      ))}
      {topic.note && <p class="note">{topic.note}</p>}
      {topic.documents.map((quoted, index) => (
        <Quotation key={index} {...quoted} />
      ))}
    </div>
  );
}

function Section({ heading, sentences: [lead, ...rest], figures }: FindingsSection): JSX.Element {
  return (
    <section>
      <h2>{heading}</h2>
      <p>
        {lead} {rest.length === 1 && rest[0]}
      </p>
      {rest.length > 1 && (
        <ul>
          {rest.map((each) => (
            <li key={each}>{each}</li>
          ))}
        </ul>
      )}
      {figures.map((figure) => (
        <FigureCard key={figure.title} figure={figure} />
      ))}
    </section>
  );
}

function Method({ method, references }: Findings): JSX.Element {
  return (
    <section>
      <h2>Method</h2>
      <p class="text">{method}</p>
      <p>
        A topic's size counts those whose main topic it is. Its share is its mean weight in all, so it also counts those
        that are only partly about it. “Beyond chance” holds false discoveries to 5%.
      </p>
      <ul class="small">
        {references.map((each) => (
          <li key={each}>{each}</li>
        ))}
      </ul>
    </section>
  );
}

export function Report({ findings }: { findings: Findings }): JSX.Element {
  const depth = Math.max(...findings.topics.map(({ level }) => level));
  return (
    <article class="report">
      <h1>The topics of {findings.name}</h1>
      <p class="summary">{findings.summary.join(" ")}</p>
      {findings.sections.map((section) => (
        <Section key={section.heading} {...section} />
      ))}
      <section>
        <h2>Every topic</h2>
        {findings.topics.map((topic) => (
          <TopicEntry key={topic.id} topic={topic} unit={findings.unit} isLeaf={topic.level === depth} />
        ))}
      </section>
      <Method {...findings} />
    </article>
  );
}
