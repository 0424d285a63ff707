// The hierarchy as nested tiles, each as large as its share.
import { type HierarchyRectangularNode, hierarchy, treemap, treemapSquarify } from "d3-hierarchy";
import type { JSX } from "preact";
import { link, type Route, relink } from "../../shell/route";
import { useShared } from "../../shell/workspace";
import type { Topic } from "../../types";
import { colour, percent } from "../../ui/format";
import { Card } from "../../ui/layout";
import { wordsOf } from "../../ui/topics";

const WIDTH = 590; // half of what is drawn, so that tiles come out wide enough for words
const HEIGHT = 440;
type Node = HierarchyRectangularNode<Topic | undefined>;

export function TopicMap({ route }: { route: Route }): JSX.Element {
  const { topics, byId } = useShared();
  const children = new Map<string | undefined, Topic[]>();
  for (const topic of topics.filter(({ background, dead }) => !background && !dead)) {
    const parent = byId.get(topic.parents[0] ?? "")?.id;
    children.set(parent, [...(children.get(parent) ?? []), topic]);
  }
  const zoomed = byId.get(route.query.get("zoom") ?? "");
  const trail: Topic[] = [];
  for (let topic = zoomed; topic; topic = byId.get(topic.parents[0] ?? "")) trail.unshift(topic);

  const below = (topic?: Topic): Topic[] | undefined =>
    (topic?.level ?? 0) - (zoomed?.level ?? 0) < 2 ? children.get(topic?.id) : undefined;
  const tree = hierarchy<Topic | undefined>(zoomed, below)
    .sum((topic) => (topic && !below(topic) ? topic.share + 1e-9 : 0))
    .sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  const root = treemap<Topic | undefined>()
    .size([WIDTH, HEIGHT])
    .tile(treemapSquarify.ratio(1))
    .paddingInner((node) => (node.depth === 0 ? 3 : 1.5))
    .paddingTop((node) => (node.depth === 1 ? 22 : 0))(tree);
  const family = (node: Node): number => root.children?.findIndex((top) => node.ancestors().includes(top)) ?? 0;

  const tile = (node: Node): JSX.Element | undefined => {
    const topic = node.data;
    if (!topic || (node === root && node.children)) return undefined;
    const [width, height] = [node.x1 - node.x0, node.y1 - node.y0];
    const place = {
      left: `${(100 * node.x0) / WIDTH}%`,
      top: `${(100 * node.y0) / HEIGHT}%`,
      width: `${(100 * width) / WIDTH}%`,
      height: `${(100 * height) / HEIGHT}%`,
    };
    const href = children.has(topic.id)
      ? relink(route, { zoom: topic.id, level: topic.level + 1 })
      : link("topic", topic.id);
    const hue = colour(root.height > 1 ? family(node) : 0);
    return (
      <a
        key={topic.id}
        class={node.children ? "tile family" : "tile"}
        style={{ ...place, "--hue": hue }}
        href={href}
        aria-label={`${topic.id} ${topic.name}`}
        title={`${topic.id} ${topic.name}, ${percent(topic.share)}\n${wordsOf(topic)}`}
      >
        {width > 22 && height > 18 && (
          <span>
            <span class="id">{topic.id}</span> {topic.name}
          </span>
        )}
        {!node.children && width > 75 && height > 100 && <span class="faint">{wordsOf(topic)}</span>}
      </a>
    );
  };
  const title = (
    <>
      {zoomed ? <a href={relink(route, { zoom: undefined })}>All topics</a> : "All topics"}
      {trail.map((topic) => (
        <>
          {" "}
          › <a href={topic === zoomed ? link("topic", topic.id) : relink(route, { zoom: topic.id })}>{topic.name}</a>
        </>
      ))}
    </>
  );
  return (
    <Card title={title} tools={root.height > 1 && <span class="faint">Click a heading to zoom in</span>}>
      <div class="tiles">{root.descendants().map(tile)}</div>
    </Card>
  );
}
