#include "bindings.h"

namespace topicsmith::python {
namespace {

using nb::literals::operator""_a;

std::string call(Service& service, Job& job, const std::string& operation, const std::string& arguments,
                 const nb::dict& given) {
  const Attachments attachments = attachments_of(given);
  return released({}, [&] { return service.call(Front::kPython, operation, arguments, job.context(), attachments); });
}

/// One state of a workspace, so that its arrays belong together.
struct Opened {
  std::shared_ptr<const Workspace> workspace;
  std::size_t level;

  [[nodiscard]] const Level& own() const { return workspace->model().levels[level]; }
};

std::optional<std::vector<std::string>> thin_clients(const Opened& opened) {
  const StoredCorpus& corpus = opened.workspace->corpus();
  if (!corpus.description.profiling) return std::nullopt;
  std::vector<std::string> ids;
  for (std::size_t d = 0; d < corpus.documents.size(); ++d) {
    if (is_thin(corpus.documents[d].fields())) ids.emplace_back(corpus.documents[d].id());
  }
  return ids;
}

/// Ids, each with its main topic and that topic's weight; an empty topic for none.
auto main_topics_of(const Opened& opened) {
  const IndexedCorpus& indexed = opened.workspace->indexed();
  std::vector<std::string> ids;
  std::vector<std::string> topics;
  std::vector<float> weights;
  for (std::size_t d = 0; d < indexed.corpus.size(); ++d) {
    const std::optional<std::size_t> main = indexed.assignment.main_topic(d, opened.level);
    ids.emplace_back(indexed.corpus[d].id());
    topics.push_back(main ? opened.own().topics[*main].id : "");
    weights.push_back(main ? static_cast<float>(indexed.assignment.weight(d, opened.level, *main)) : 0);
  }
  return std::tuple(std::move(ids), std::move(topics), std::move(weights));
}

auto theta_of(const Opened& opened) {
  const TopicIndex& index = opened.workspace->index(opened.level);
  Matrix<float> theta(index.size(), opened.own().topics.size());
  std::vector<std::string> ids;
  std::vector<float> lengths;
  for (std::size_t d = 0; d < index.size(); ++d) {
    std::ranges::copy(index.theta(d), theta[d].begin());
    ids.emplace_back(opened.workspace->corpus().documents[d].id());
    lengths.push_back(index.length(d));
  }
  return std::tuple(as_array<float>(theta), std::move(ids), std::move(lengths));
}

}  // namespace

void bind_service(nb::module_& module) {
  nb::class_<Opened>(module, "Opened")
      .def("topics", [](const Opened& opened) { return topic_ids(opened.own().topics); })
      .def("tokens", [](const Opened& opened) { return token_names(opened.workspace->model().dictionary); })
      .def("terms", [](const Opened& opened) { return opened.workspace->model().dictionary.terms(); })
      .def("phi", [](const Opened& opened) { return as_array<float>(opened.own().phi.dense()); })
      .def("main_topics", main_topics_of)
      .def("thin", thin_clients)
      .def("theta", theta_of);
  nb::class_<Service>(module, "Service")
      .def(
          "__init__",
          [](Service* service, const std::filesystem::path& root, nb::handle function) {
            new (service) Service(root, embedder_of(function));
          },
          "root"_a, "embedder"_a = nb::none())
      .def("call", call)
      .def(
          "open",
          [](Service& service, std::optional<int> level) {
            const auto workspace = released({}, [&] { return service.current(); });
            return Opened{workspace, workspace->level_index(level)};
          },
          "level"_a.none());
}

}  // namespace topicsmith::python
