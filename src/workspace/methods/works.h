#pragma once

#include <string_view>

// The works that a description of methods may cite, as docs/methods.md has them.
namespace topicsmith {

struct Work {
  std::string_view authors;
  int year = 0;
  std::string_view title;  // empty where that page gives none
};

inline constexpr Work kArtmWork{"Vorontsov and Potapenko", 2015, "Additive regularization of topic models"};
inline constexpr Work kPlsaWork{"Hofmann", 1999, "Probabilistic Latent Semantic Indexing"};
inline constexpr Work kLdaWork{"Blei, Ng and Jordan", 2003, "Latent Dirichlet Allocation"};
inline constexpr Work kThetalessWork{"Irkhin, Bulatov and Vorontsov", 2020};
inline constexpr Work kHierarchyWork{"Chirkova and Vorontsov", 2016};
inline constexpr Work kOnlineWork{"Hoffman, Blei and Bach", 2010, "Online Learning for Latent Dirichlet Allocation"};
inline constexpr Work kSvdWork{"Halko, Martinsson and Tropp", 2011, "Finding Structure with Randomness"};
inline constexpr Work kVarimaxWork{"Rohe and Zeng", 2023,
                                   "Vintage Factor Analysis with Varimax Performs Statistical Inference"};
inline constexpr Work kAnchorWork{"Arora and others", 2013,
                                  "A Practical Algorithm for Topic Modeling with Provable Guarantees"};
inline constexpr Work kContextWork{"Dobrynin, Patterson and Rooney", 2004};
inline constexpr Work kEncoderWork{"Reimers and Gurevych", 2019, "Sentence-BERT"};
inline constexpr Work kProfilesWork{"Egorov and others", 2019,
                                    "Topic Modelling for Extracting Behavioral Patterns from Transactions Data"};
inline constexpr Work kItarWork{"Gorbulev, Alekseev and Vorontsov", 2024, "arXiv 2408.05840"};
inline constexpr Work kBankWork{"Alekseev and others", 2021, "TopicBank"};

}  // namespace topicsmith
