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
  static constexpr bool kIsHeavy = true;

  CountSettings settings{.all = false};
  std::optional<int> restarts;
  PlotOptions plots;

  void declare(OptionTable& add) {
    const auto set_grid = [&](const Argument& given) {
      std::vector<std::string> counts;
      for (const Argument& item : given.items()) counts.push_back(item.text());
      settings.grid = parse_grid(join(counts, ","));
    };
    add.add("grid", "The numbers of topics to try, or a list of them",
            {.flag = "--topics", .label = "FROM:TO:STEP", .usual = "from 3 to what the documents can bear"}, set_grid)
        .type = "integers";
    add("all", settings.all, "Also train every number and judge it by the published criteria; the next four imply it");
    add("restarts", restarts, "Models for each number", {.usual = "3"});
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
    whole.restarts = restarts.value_or(settings.restarts);
    whole.all = settings.all || restarts || settings.renormalize || settings.subsamples > 0 || !settings.completion;
    whole.model = with_attachments(settings.model, call.attachments);
    return plots.around([&] { return count(call.root, whole, call.context); });
  }
};

Operation count_operation() {
  return operation<CountOperation>("Suggest up to three numbers of topics, from broad to fine",
                                   "topicsmith count news");
}

}  // namespace topicsmith
