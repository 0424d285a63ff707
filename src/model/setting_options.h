#pragma once

#include "topicsmith/base/option_rules.h"
#include "topicsmith/model/settings.h"

namespace topicsmith {

/// The settings that a model depends on. A line here makes an option of the command, Python, HTTP and TOML, a row of
/// the reference, and a key that is stored with the model. Trials are known by that JSON, so the order stays.
template <class Settings>
void declare_model_settings(auto& add, Settings& settings) {
  add("model", settings.model, "The kind of model");
  add("topics", settings.topics, "Subject topics, or those of each level of a tree",
      {.usual = "by the documents' number and groups", .least = 1, .most = kMaxTopics});
  add("background", settings.background, "Background topics, which take up common words", {.usual = "by the model"});
  add("passes", settings.passes, "Passes over the corpus", {.usual = "until the topics settle"});
  add("doc_passes", settings.doc_passes, "Passes over each document", {.usual = "10"});
  add("seed", settings.seed, "The random seed");
  add("start", settings.start, "Where training starts", {.usual = "spectral for auto, otherwise random"});
  add("online", settings.online, "Update the topics many times a pass; for large corpora");
  add("modalities", settings.modalities,
      "Train on this field or modality; tags:2 doubles its counts, and tags:50% makes it weigh half as much as the "
      "words",
      {.flag = "--modality", .label = "NAME[:WEIGHT]", .usual = "as imported"});
  add("transaction_weights", settings.transaction_weights, "What a type of transaction weighs",
      {.flag = "--transaction-weight", .label = "TYPE=X"});
  add("damp_counts", settings.damp_counts, "Weigh a word that a document has n times as 1 + ln n",
      {.usual = "on for auto"});
  add("regularizers", settings.regularizers, "A regulariser, such as '0.1 SparsePhi #t1,t2 @text' or '90% SparseTheta'",
      {.flag = "--regularizer", .label = "SPEC"});
  add("seeded_topics", settings.seeded_topics, "Topics to look for, as tables of name, words and level",
      {.in_command = false});
  add("parent_weight", settings.parent_weight, "How closely a level keeps to the one above", {.usual = "1"});
  add("alpha", settings.alpha, "For lda: what is added to each count of a topic in a document", {.usual = "0.01"});
  add("beta", settings.beta, "For lda: what is added to each count of a word in a topic", {.usual = "0.01"});
  add("alternate", settings.alternate, "For tless: take a plain EM step before each thetaless one");
  add("dense", settings.dense, "Take no short cuts for many topics");
  add("keep_repeats", settings.keep_repeats, "Count copies, signatures, footers and very long texts in full",
      {.usual = "off for auto"});
}

}  // namespace topicsmith
