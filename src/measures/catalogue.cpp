#include "topicsmith/measures/catalogue.h"

#include <algorithm>
#include <array>
#include <vector>

#include "topicsmith/base/error.h"
#include "topicsmith/base/strings.h"

namespace topicsmith {
namespace {

using enum MeasureGroup;
using enum Direction;

constexpr auto kMeasures = std::to_array<Measure>({
    {"npmi", kWindows, kHigher, "Do the top words appear near each other? 0 is chance; over 0.1 usually reads well"},
    {"newman", kWindows, kHigher, "The mean PMI of the top words within 10 words; gensim's c_uci"},
    {"c_v", kWindows, kHigher, "Do the top words keep the same company within 110 words? Up to 1"},
    {"document_npmi", kDocuments, kHigher, "Do the top words appear in the same documents? 0 is chance, 1 is always"},
    {"ppmi", kDocuments, kHigher, "The mean positive PMI of the top words, by document"},
    {"umass", kDocuments, kHigher, "The mean log-probability of a top word's document having a lower one"},
    {"mimno", kDocuments, kHigher, "The same as a smoothed sum"},
    {"toplen", kTopLen, kHigher, "How many words in a row a topic holds the text for, once it starts"},
    {"focon", kFoCon, kHigher, "How little the topics jump between neighbouring words"},
    {"semantic_var", kVariance, kHigher, "How steady a topic's share is within a window"},
    {"semantic_l2", kPairs, kHigher, "How close the topic vectors of nearby words are, negated"},
    {"semantic_cos", kPairs, kHigher, "The same by cosine"},
    {"segment_length", kSegments, kHigher, "A topic's words in a stretch that 10 foreign words would end"},
    {"segment_weight", kSegments, kHigher, "The weight of those words in the topic"},
    {"segment_window", kSegments, kHigher, "The weight in the topic of the words around one of its own"},
    {"perplexity", kFit, kLower, "How surprised the model is by the words that it was trained on"},
    {"holdout_perplexity", kHeldOut, kLower,
     "Among how many words the model hesitates in unseen documents; lower is better"},
    {"stability", kStability, kHigher, "The share of the top words that come back when other documents are drawn"},
    {"aic", kFit, kLower, "Akaike's criterion"},
    {"bic", kFit, kLower, "The Bayesian information criterion"},
    {"mdl", kFit, kLower, "The minimum description length"},
    {"aic_sparse", kFit, kLower, "AIC, counting only the entries of Φ above 1e-16"},
    {"bic_sparse", kFit, kLower, "The same for BIC"},
    {"mdl_sparse", kFit, kLower, "The same for MDL"},
    {"theta_sparsity", kFit, kHigher, "The share of zeros among the documents' subject topics"},
    {"uniform_divergence", kFit, kHigher, "How unequal the topics' sizes are"},
    {"d_spectral", kSpectrum, kLower, "The gap between Φ's singular values and the topics' sizes"},
    {"calinski_harabasz", kClusters, kHigher,
     "How far apart the documents of different topics lie, over how far within one"},
    {"silhouette", kClusters, kHigher,
     "How much nearer a document is to its own topic's than to the next, from -1 to 1"},
    {"nmi", kLabels, kHigher, "How well each document's largest topic tells its label, from 0 to 1"},
    {"label_purity", kLabels, kHigher, "The share of a topic's documents that have its commonest label"},
    {"diversity", kShapes, kHigher, "The share of the top words that no other topic has at its top"},
    {"lift", kShapes, kHigher, "How much commoner the top 30 words are in the topic than overall, as a logarithm"},
    {"blei_lafferty", kCells, kHigher, "How much the 30 most telling words set a topic apart"},
    {"phi_sparsity", kShapes, kHigher, "The share of zeros among the subject topics' words"},
    {"kernel_size", kShapes, kNone, "The number of words that belong to the topic a tenth of the time or more"},
    {"kernel_purity", kShapes, kHigher, "The share of the topic that those words make up"},
    {"kernel_contrast", kShapes, kHigher, "How often those words belong to the topic"},
    {"renyi_0.5", kCells, kLower, "Rényi entropy of the entries of Φ above half of uniform"},
    {"renyi_1", kCells, kLower, "The same above uniform"},
    {"renyi_2", kCells, kLower, "The same above twice uniform"},
    {"shannon", kCells, kLower, "The logarithm of the share of Φ's entries above uniform"},
    {"d_avg_l2", kL2, kHigher, "The mean Euclidean distance between topics"},
    {"d_cls_l2", kL2, kHigher, "The Euclidean distance to the closest topic"},
    {"d_avg_cos", kCosine, kHigher, "The mean cosine distance between topics"},
    {"d_cls_cos", kCosine, kHigher, "The cosine distance to the closest topic"},
    {"d_avg_h", kHellinger, kHigher, "The mean Hellinger distance between topics"},
    {"d_cls_h", kHellinger, kHigher, "The Hellinger distance to the closest topic"},
    {"d_avg_js", kJensenShannon, kHigher, "The mean Jensen–Shannon distance between topics"},
    {"d_cls_js", kJensenShannon, kHigher, "The Jensen–Shannon distance to the closest topic"},
});

}  // namespace

std::span<const Measure> all_measures() { return kMeasures; }

const Measure& find_measure(std::string_view name) {
  std::string wanted = ascii_lower(name.starts_with("phi_sparsity@") ? "phi_sparsity" : name);
  std::ranges::replace(wanted, '-', '_');
  std::vector<std::string> names;
  for (const Measure& measure : kMeasures) {
    if (measure.name == wanted) return measure;
    names.emplace_back(measure.name);
  }
  throw UsageError("unknown measure " + quote(name) + "; choose from " + join(names));
}

bool needs_word_order(const Measure& measure) {
  return measure.group == kWindows || (measure.group >= kTopLen && measure.group <= kSegments);
}

}  // namespace topicsmith
