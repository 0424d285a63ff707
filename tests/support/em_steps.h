#pragma once

#include "support/tables.h"
#include "topicsmith/model/regularization.h"
#include "topicsmith/workspace/config.h"

namespace topicsmith::test {

struct Step {
  Table theta;
  Table n_wt;
  Table phi;
  double perplexity;
};

/// One pass of the library's EM over dense tables.
inline Step em_step(const Table& counts, const Table& start, int passes, const std::vector<RegularizerSpec>& specs = {},
                    const std::vector<std::size_t>& modality_sizes = {}) {
  const Dictionary dictionary = dictionary_of(counts, modality_sizes);
  const std::vector<Topic> topics = subject_topics(start[0].size());
  const Regularization regularization(specs, {dictionary, counts.size()}, topics);
  const ThetaRules rules{uniform_theta(topics), passes, regularization.theta_hook()};
  const Block block(0, to_counts(counts));
  const Matrix<float> phi = to_matrix<float>(start);

  Counters counters(phi.rows(), phi.columns());
  e_step(block, phi, rules, counters, {});
  Matrix<float> next(phi.rows(), phi.columns());
  const PhiState state{phi, counters.n_wt};
  m_step(state, dictionary, regularization.phi_terms(state, {}), next, {});
  return {to_table(fit_theta(block, phi, rules, {}).theta.view()), to_table(counters.n_wt.view()),
          to_table(next.view()), counters.perplexity(dictionary)};
}

/// The worked example: two documents, three words, two topics.
inline const Table kWorkedCounts{{3, 1, 0}, {0, 1, 2}};
inline const Table kWorkedPhi{{.5, .2}, {.3, .3}, {.2, .5}};

}  // namespace topicsmith::test
