#include "support/em_steps.h"
#include "support/reference_em.h"

// Each regulariser's term against its formula: by the gradient of R where there is one, otherwise by worked values.
namespace topicsmith::test {
namespace {

class RegularizerTest : public testing::Test {
 protected:
  RegularizerTest() {
    for (std::size_t t = 0; t < topics_.size(); ++t) topics_[t].mass = n_t_[t];
  }

  Regularization bind(RegularizerSpec spec) {
    spec.absolute = true;
    specs_ = {std::move(spec)};
    return {specs_, {dictionary_, 1, nullptr, &cooccurrences_}, topics_};
  }

  Table phi_terms(const RegularizerSpec& spec) {
    const Matrix<float> phi = to_matrix<float>(phi_);
    const Matrix<double> n_wt = to_matrix<double>(n_wt_);
    const Regularization regularization = bind(spec);
    return to_table(sum_terms(regularization.phi_terms({phi, n_wt}, {}), {phi, n_wt}, 0, {0, 4}).view());
  }

  Table theta_terms(const RegularizerSpec& spec) {
    const Matrix<float> theta = to_matrix<float>(theta_);
    std::vector<float> n_td;
    for (const double share : theta_[0]) n_td.push_back(static_cast<float>(10 * share));
    Matrix<float> sum(1, 3);
    bind(spec).theta_hook()({0, 0, 10, theta[0], n_td}, sum[0]);
    return to_table(sum.view());
  }

  Table rewritten(const std::string& spec, const Table& p) {
    Matrix<float> matrix = to_matrix<float>(p);
    bind(parse_regularizer(spec)).order_hook()(matrix);
    return to_table(matrix.view());
  }

  /// `cell(x, i, j)` is the part of R that belongs to one entry.
  static testing::AssertionResult is_gradient(const Table& terms, const Table& at, const auto& cell) {
    const auto criterion = [&](const Table& x) {
      double sum = 0;
      for (std::size_t i = 0; i < x.size(); ++i) {
        for (std::size_t j = 0; j < x[i].size(); ++j) sum += cell(x, i, j);
      }
      return sum;
    };
    return close(terms, scaled_gradient(criterion, at), 1e-5, 1e-6);
  }

  Table phi_{{.4, .1, .25}, {.3, .2, .05}, {.2, .3, .6}, {.1, .4, .1}};
  Table n_wt_{{8, 1, 1}, {6, 2, 0}, {4, 3, 3}, {2, 4, 1}};
  std::vector<double> n_t_{20, 10, 5};
  Table theta_{{.5, .3, .2}};
  Table c_{{0, 1, .5, 0}, {1, 0, 0, 0}, {.5, 0, 0, 2}, {0, 0, 2, 0}};
  SparseMatrix cooccurrences_ = to_sparse(c_);
  Dictionary dictionary_ = dictionary_of({{4, 3, 2, 1}});
  std::vector<Topic> topics_ = subject_topics(3);
  std::vector<RegularizerSpec> specs_;
};

TEST_F(RegularizerTest, SmoothPhi) {
  EXPECT_TRUE(is_gradient(phi_terms(parse_regularizer("2 SmoothPhi")), phi_,
                          [](const Table& phi, int w, int t) { return 2 * std::log(phi[w][t]); }));
  EXPECT_TRUE(is_gradient(phi_terms(parse_regularizer("2 SparsePhi ?dictionary power=3")), phi_,
                          [](const Table& phi, int w, int t) { return -2 * (4 - w) / 10. * std::pow(phi[w][t], 3); }));
}

TEST_F(RegularizerTest, SmoothTheta) {
  EXPECT_TRUE(is_gradient(theta_terms(parse_regularizer("2 SmoothTheta multipliers=1,2,3")), theta_,
                          [](const Table& theta, int, int t) { return 2 * (t + 1) * std::log(theta[0][t]); }));
  EXPECT_TRUE(is_gradient(theta_terms(parse_regularizer("2 SparseTheta power=2 by_length=true")), theta_,
                          [](const Table& theta, int, int t) { return -2 * 10 * std::pow(theta[0][t], 2); }));
}

TEST_F(RegularizerTest, Decorrelation) {
  EXPECT_TRUE(is_gradient(phi_terms(parse_regularizer("3 Decorrelation #t1,t3")), phi_,
                          [](const Table& phi, int w, int t) { return t == 0 ? -3 * phi[w][0] * phi[w][2] : 0; }));
  // A pair is directed: t1 moves away from t2, which stays put.
  const Table directed = phi_terms(RegularizerSpec::of(Decorrelation{{{"t1", "t2", 5}}}, 1));
  EXPECT_TRUE(is_gradient(directed, phi_,
                          [&](const Table& phi, int w, int t) { return t == 0 ? -5 * phi[w][0] * phi_[w][1] : 0; }));
}

TEST_F(RegularizerTest, LabelRegularization) {
  // With n_wt = φ_wt n_t, this is the gradient of Σ_w c_w ln Σ_t φ_wt n_t.
  for (std::size_t w = 0; w < 4; ++w) std::ranges::transform(phi_[w], n_t_, n_wt_[w].begin(), std::multiplies());
  EXPECT_TRUE(is_gradient(
      phi_terms(parse_regularizer("1 LabelRegularization ?dictionary")), phi_, [&](const Table& phi, int w, int t) {
        return t > 0 ? 0 : (4 - w) / 10. * std::log(std::inner_product(n_t_.begin(), n_t_.end(), phi[w].begin(), 0.0));
      }));
  n_wt_[1] = {0, 0, 0};
  EXPECT_THAT(phi_terms(parse_regularizer("1 LabelRegularization"))[1], testing::Each(0));
}

TEST_F(RegularizerTest, SpecifiedSparsity) {
  EXPECT_EQ(phi_terms(parse_regularizer("1 SpecifiedSparsity keep=2")),
            (Table{{0, -1, 0}, {0, -2, 0}, {-4, 0, 0}, {-2, 0, -1}}));
  EXPECT_EQ(phi_terms(parse_regularizer("1 SpecifiedSparsity mass=0.4")),
            (Table{{0, -1, -1}, {-6, -2, 0}, {-4, -3, 0}, {-2, 0, -1}}));
  EXPECT_EQ(phi_terms(parse_regularizer("1 SpecifiedSparsity keep=1 per_token=true")),
            (Table{{0, -1, -1}, {0, -2, 0}, {0, -3, -3}, {-2, 0, -1}}));
}

TEST_F(RegularizerTest, ImproveCoherence) {
  EXPECT_TRUE(
      is_gradient(phi_terms(parse_regularizer("2 ImproveCoherence")), phi_, [&](const Table& phi, int w, int t) {
        double weight = 0;
        for (int v = 0; v < 4; ++v) weight += c_[w][v] * n_wt_[v][t];
        return 2 * weight * std::log(phi[w][t]);
      }));
}

TEST_F(RegularizerTest, Biterms) {
  EXPECT_TRUE(is_gradient(phi_terms(parse_regularizer("2 Biterms")), phi_, [&](const Table& phi, int w, int v) {
    if (v >= w) return 0.0;  // each pair once; there are three columns, and v < w ≤ 3
    double joint = 0;
    for (int t = 0; t < 3; ++t) joint += n_t_[t] * phi[w][t] * phi[v][t];
    return 2 * c_[w][v] * std::log(joint);
  }));
}

TEST_F(RegularizerTest, TopicSelection) {
  // R = −τ (n/T) Σ_t ln n_t, where this document of 10 tokens is one part of n_t.
  EXPECT_TRUE(
      is_gradient(theta_terms(parse_regularizer("0.5 TopicSelection")), theta_, [&](const Table& theta, int, int t) {
        return -0.5 * 35 / 3 * std::log(n_t_[t] + 10 * (theta[0][t] - theta_[0][t]));
      }));
}

TEST_F(RegularizerTest, BackgroundShare) {
  topics_[2].background = true;
  const Matrix<float> theta = to_matrix<float>(theta_);
  const std::vector<float> n_td{5, 3, 2};
  Matrix<float> row = to_matrix<float>({{5, 3, 2}});
  const std::span<float> sum = row[0];
  bind(parse_regularizer("0.5 BackgroundShare share=0.4")).theta_hook()({0, 0, 10, theta[0], n_td}, sum);
  EXPECT_TRUE(is_gradient({{sum[0] - 5, sum[1] - 3, sum[2] - 2}}, theta_, [](const Table& x, int, int t) {
    return t > 0 ? 0 : 0.5 * 10 * (0.4 * std::log(x[0][2]) + 0.6 * std::log(x[0][0] + x[0][1]));
  }));
  std::ranges::copy(std::array{-1.0F, -2.0F, 2.0F}, sum.begin());
  bind(parse_regularizer("0.5 BackgroundShare share=0.4")).theta_hook()({0, 0, 10, theta[0], n_td}, sum);
  EXPECT_THAT(std::vector(sum.begin(), sum.end()), testing::ElementsAre(3, 0, 4));
}

TEST_F(RegularizerTest, NetPlsa) {
  NetPlsa graph{{{"w0", "w2", 3}}, true, {{"w2", 2}}};
  const Table mirrored = phi_terms(RegularizerSpec::of(graph, 0.1));
  EXPECT_TRUE(is_gradient(mirrored, phi_, [&](const Table& phi, int w, int t) {
    return w > 0 ? 0 : -0.1 / 2 * 3 * std::pow(n_t_[t] * (phi[0][t] - phi[2][t] / 2), 2);
  }));
  graph.mirrored = false;
  EXPECT_EQ(phi_terms(RegularizerSpec::of(graph, 0.1)), (Table{mirrored[0], {0, 0, 0}, {0, 0, 0}, {0, 0, 0}}));
}

TEST_F(RegularizerTest, SmoothTime) {
  Vocabulary years;
  for (const char* year : {"1000", "998", "1001", "999"})
    years.counts(years.add(years.add_modality("year"), year)).tf = 1;
  dictionary_ = Dictionary(std::move(years), {{1}});
  Table expected = scaled_gradient(
      [](const Table& phi) {
        double sum = 0;
        for (const auto& [a, b] : {std::pair{1, 3}, {3, 0}, {0, 2}}) {
          for (int t = 0; t < 3; ++t) sum -= 2 * std::abs(phi[a][t] - phi[b][t]);
        }
        return sum;
      },
      phi_);
  expected[1] = expected[2] = {0, 0, 0};  // the first and last years
  EXPECT_TRUE(close(phi_terms(parse_regularizer("2 SmoothTime")), expected, 1e-5, 1e-6));
  phi_.assign(4, {.25, .25, .25});
  EXPECT_EQ(phi_terms(parse_regularizer("2 SmoothTime")), zeros(4, 3));
}

TEST_F(RegularizerTest, HierarchySparsing) {
  const Table psi{{.6, .3, .1}, {.2, .3, .5}};
  const Table start{{6, 3, 1}, {4, 6, 10}};
  Matrix<float> n_ta = to_matrix<float>(start);
  bind(parse_regularizer("2 HierarchySparsing")).psi_hook()(to_matrix<float>(psi), n_ta);
  Table terms = to_table(n_ta.view());
  for (std::size_t a = 0; a < 2; ++a) std::ranges::transform(terms[a], start[a], terms[a].begin(), std::minus());
  // R = −τ/A Σ ln p(a|t).
  EXPECT_TRUE(
      is_gradient(terms, psi, [](const Table& x, int a, int t) { return -std::log(x[a][t] / (x[0][t] + x[1][t])); }));
}

TEST_F(RegularizerTest, SmoothPtdw) {
  const Table p{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {.5, .5, 0}};
  EXPECT_TRUE(close(rewritten("0.5 SmoothPtdw window=2", p),
                    {{1, 0, 0}, {.25, .75, 0}, {0, .25, .75}, {.375, .375, .25}}, 1e-6));
  EXPECT_TRUE(close(rewritten("1 SmoothPtdw product=true", {{.5, .5, 0}, {.8, .1, .1}, {.2, .6, .2}}),
                    {{8. / 9, 1. / 9, 0}, {8. / 11, 3. / 11, 0}, {16. / 24, 6. / 24, 2. / 24}}, 1e-6));
  topics_[2].background = true;
  EXPECT_TRUE(close(rewritten("0.5 SmoothPtdw window=2 threshold=0.5", p),
                    {{1, 0, 0}, {.25, .75, 0}, {0, 0, 1}, {.5, .5, 0}}, 1e-6));
}

TEST_F(RegularizerTest, TopicSegmentation) {
  const std::vector<double> first{.9, .1, 0};
  const std::vector<double> second{.1, .9, 0};
  const Table p{first, first, {.4, .6, 0}, first, first, first, second, second, second};
  // The stray third word starts no stretch; the contrast first exceeds the threshold at the true border.
  EXPECT_THAT(column(rewritten("1 TopicSegmentation window=3 threshold=0.6", p), 0),
              testing::ElementsAre(1, 1, 1, 1, 1, 1, 0, 0, 0));
}

}  // namespace
}  // namespace topicsmith::test
