#include "topicsmith/store/training_corpus.h"
#include "topicsmith/workspace/calls/operation.h"

namespace topicsmith {

CountReport count(const std::filesystem::path& root, const CountSettings& settings, const Context& context) {
  settings.model.validate();
  const Snapshot snapshot = Snapshot::read(root);
  const StoredCorpus corpus = StoredCorpus::load(snapshot);
  return count_topics(StoredTrainingCorpus(snapshot, corpus, settings.model, context).training_corpus(), settings,
                      context);
}

struct CountOperation {
  static constexpr std::string_view kUsualGrid = "5:100:5";
  CountSettings settings{parse_grid(kUsualGrid)};
  PlotOptions plots;

  void declare(OptionTable& add) {
    const auto set_grid = [&](const Argument& given) {
      std::vector<std::string> counts;
      for (const Argument& item : given.items()) counts.push_back(item.text());
      settings.grid = parse_grid(join(counts, ","));
    };
    add.add("grid", "The numbers of topics to try, or a list of them",
            {.flag = "--topics", .label = "FROM:TO:STEP", .usual = kUsualGrid}, set_grid)
        .type = "integers";
    add("restarts", settings.restarts, "Models for each number");
    add("renormalize", settings.renormalize, "Also merge the largest model's topics two at a time, chosen by");
    add("stability", settings.subsamples, "Also compare the models of this many halves of the documents, such as 10");
    declare_completion(add, settings.completion);
    plots.declare(add);
    declare_training(add, settings.model);
    add.remove("topics");
    add.remove("checkpoint_every");
  }

  [[nodiscard]] CountReport run(const Call& call) const {
    if (!settings.model.topics.empty()) throw UsageError("the settings have topics, which count varies. Remove them");
    CountSettings whole = settings;
    whole.model = with_attachments(settings.model, call.attachments);
    return plots.around([&] { return count(call.root, whole, call.context); });
  }
};

Operation count_operation() {
  return operation<CountOperation>("Look for a good number of topics", "topicsmith count news --topics 5:100:5");
}

}  // namespace topicsmith
