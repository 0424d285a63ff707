#include "topicsmith/search/topic_index.h"

#include <string>

namespace topicsmith {
namespace {

std::string level_file(std::string_view name, std::size_t level) {
  return std::string(name) + "-" + std::to_string(level + 1);
}

}  // namespace

TopicIndex::TopicIndex(const std::filesystem::path& folder, std::size_t level, std::size_t topics)
    : topics_(topics), theta_(folder / level_file("theta", level)), lengths_(folder / level_file("lengths", level)) {}

std::uint64_t TopicIndex::write(const std::filesystem::path& folder, const Model& model, std::size_t level,
                                const Collection& collection, const Context& context) {
  ColumnWriter<float> theta(folder / level_file("theta", level));
  ColumnWriter<float> lengths(folder / level_file("lengths", level));
  const ThetaRules rules = inference_rules(model, model.levels[level]);
  std::uint64_t empty = 0;
  collection.for_each_block(context, [&](const Block& block) {
    context.report("Indexing", ratio(block.first_document, collection.size()));
    const Mixtures mixtures = fit_theta(block.counts, model.levels[level].phi, rules, context);
    for (std::size_t row = 0; row < block.counts.rows(); ++row) {
      theta.append(mixtures.theta[row]);
      lengths.add(mixtures.fits[row].explained);
      if (mixtures.fits[row].explained == 0) ++empty;
    }
  });
  theta.finish();
  lengths.finish();
  return empty;
}

}  // namespace topicsmith
