#include "bindings.h"
#include "topicsmith/base/strings.h"

namespace topicsmith::python {
namespace {

/// The function of `hooks.as_embedder`.
class FunctionEmbedder : public Embedder {
 public:
  explicit FunctionEmbedder(nb::handle function) : function_(function.inc_ref()) {}
  FunctionEmbedder(const FunctionEmbedder&) = delete;
  FunctionEmbedder& operator=(const FunctionEmbedder&) = delete;
  ~FunctionEmbedder() override {
    const nb::gil_scoped_acquire acquire;
    function_.dec_ref();
  }

  [[nodiscard]] std::vector<TextVectors> embed(std::span<const std::string_view> texts, TextRole /*role*/,
                                               const Context& context) const override {
    context.check();
    std::vector<std::string_view> worded;
    std::ranges::copy_if(texts, std::back_inserter(worded), [](std::string_view text) { return !trim(text).empty(); });
    std::vector<TextVectors> found(texts.size());
    if (worded.empty()) return found;
    const nb::gil_scoped_acquire acquire;
    const nb::object result = function_(worded);
    const VectorTable table = vector_table_of(result);
    for (std::size_t i = 0, row = 0; i < texts.size(); ++i) {
      if (!trim(texts[i]).empty()) found[i] = table.vectors(row++, texts[i].size());
    }
    return found;
  }

 private:
  nb::handle function_;
};

auto stored_vectors(const Service& service) {
  const Matrix<float> vectors = released({}, [&] {
    const Corpus documents = StoredCorpus::load(Snapshot::read(service.root())).documents;
    if (documents.dimensions() == 0)
      throw UsageError("the workspace has no vectors. Add them with import_documents(‹encoder=auto›)");
    Matrix<float> means(documents.size(), documents.dimensions());
    for (std::size_t d = 0; d < documents.size(); ++d) documents[d].vectors().mean(means[d]);
    return means;
  });
  return as_array<float>(vectors);
}

}  // namespace

VectorTable vector_table_of(nb::handle given) {
  const auto [bytes, rows, columns, item_bytes] =
      nb::cast<std::tuple<Vector<std::uint8_t>, std::size_t, std::size_t, std::size_t>>(given, false);
  return {"the vectors", {rows, columns, 'f', item_bytes}, {reinterpret_cast<const char*>(bytes.data()), bytes.size()}};
}

std::shared_ptr<const Embedder> embedder_of(nb::handle function) {
  return function.is_none() ? nullptr : std::make_shared<const FunctionEmbedder>(function);
}

void bind_vectors(nb::module_& module) { module.def("stored_vectors", stored_vectors); }

}  // namespace topicsmith::python
