#include "topicsmith/workspace/embedders.h"

#include <fmt/core.h>

#include <utility>

#include "topicsmith/base/parallel.h"
#include "topicsmith/encoder/model_source.h"
#include "topicsmith/formats/npy.h"

namespace topicsmith {
namespace {

class CheckedEmbedder : public Embedder {
 public:
  CheckedEmbedder(std::shared_ptr<const Embedder> function, VectorsInfo stored)
      : function_(std::move(function)), stored_(std::move(stored)) {}

  [[nodiscard]] std::vector<TextVectors> embed(std::span<const std::string_view> texts, TextRole role,
                                               const Context& context) const override {
    std::vector<TextVectors> found = function_->embed(texts, role, context);
    if (found.size() != texts.size())
      throw UsageError(fmt::format("‹vectors› gave {} vectors for {} texts", found.size(), texts.size()));
    for (const TextVectors& vectors : found) {
      if (!vectors.view().empty()) require_same_width(vectors.view().dimensions(), stored_);
    }
    return found;
  }

 private:
  std::shared_ptr<const Embedder> function_;
  VectorsInfo stored_;
};

LoadedEncoder as_loaded(const OpenedModel& model) {
  return {{model.source.name, model.source.revision, model.source.checksum, model.dimensions}, model.encoder};
}

}  // namespace

std::shared_ptr<const VectorTable> GivenVectors::open_table(const Context& context) const {
  return file ? std::make_shared<const VectorTable>(read_npy(file_source(*file, context), context)) : table;
}

void require_same_width(std::size_t width, const VectorsInfo& stored) {
  if (width == stored.dimensions) return;
  throw UsageError(
      fmt::format("‹vectors› has {} numbers for a text, and the workspace's have {}. Make them with the "
                  "same model",
                  width, stored.dimensions));
}

std::shared_ptr<const Embedder> with_checks(std::shared_ptr<const Embedder> function, const VectorsInfo& stored) {
  return function ? std::make_shared<const CheckedEmbedder>(std::move(function), stored) : nullptr;
}

std::shared_ptr<const Embedder> Embedders::of(const VectorsInfo& stored, const Context& context) {
  if (!stored.encoder) return with_checks(own_, stored);
  const std::scoped_lock lock(loading_);
  if (last_.info.checksum != stored.checksum) {
    // Among threads of its own: a thread that waits in a loop takes up the caller's other tasks, which want this lock.
    with_threads(static_cast<int>(thread_count()), [&] {
      last_ = as_loaded(reopen_model({*stored.encoder, stored.revision, stored.checksum}, context));
    });
  }
  return last_.embedder;
}

LoadedEncoder Embedders::named(const std::string& name, const Context& context) {
  LoadedEncoder loaded = as_loaded(open_model(name, context));
  const std::scoped_lock lock(loading_);
  return last_ = std::move(loaded);
}

}  // namespace topicsmith
