#include <cmath>

#include "bindings.h"
#include "topicsmith/formats/streams/source.h"
#include "topicsmith/formats/tokens/token_text.h"

namespace topicsmith::python {
namespace {

using Names = std::vector<std::string>;

/// `add` gives a record its tokens.
TokenLists listed(std::size_t size, Names ids, std::function<void(std::size_t, Record&)> add) {
  if (!ids.empty() && ids.size() != size) throw UsageError("there must be one id for each document");
  return {size, [ids = std::move(ids), add = std::move(add)](std::size_t row) {
            Record record{.place = {"the documents", row + 1}, .id = ids.empty() ? "" : ids[row], .is_prose = false};
            add(row, record);
            return record;
          }};
}

void add_token(Record& record, const std::string& token, double weight) {
  check_token(token, record.place);
  add_shown_token(record, kDefaultModality, token, weight);
}

TokenLists lists_of(nb::handle given) {
  auto [lists, ids] = nb::cast<std::pair<std::vector<Names>, Names>>(given);
  const auto held = std::make_shared<const std::vector<Names>>(std::move(lists));
  return listed(held->size(), std::move(ids), [held](std::size_t row, Record& record) {
    for (const std::string& token : (*held)[row]) add_token(record, token, 1);
  });
}

TokenLists matrix_of(nb::handle given) {
  auto [csr, names, ids] = nb::cast<std::tuple<Csr, Names, Names>>(given);
  if (names.size() != std::get<3>(csr)) throw UsageError("the vocabulary must have one word for each column");
  const auto held = std::make_shared<const std::pair<SparseMatrix, Names>>(sparse_matrix(csr), std::move(names));
  return listed(held->first.rows(), std::move(ids), [held](std::size_t row, Record& record) {
    const auto& [counts, words] = *held;
    for (std::size_t cell = counts.offsets[row]; cell < counts.offsets[row + 1]; ++cell)
      add_token(record, words[counts.columns[cell]], counts.values[cell]);
  });
}

std::shared_ptr<const Source> source_of(const std::string& name, nb::handle bytes) {
  return std::make_shared<const Source>(memory_source("the " + name, std::string(view_of(nb::cast<nb::bytes>(bytes)))));
}

/// Handles, since the library copies these without the GIL.
template <class Result>
auto text_function(nb::handle function) {
  return [function](const std::string& text) {
    const nb::gil_scoped_acquire acquire;
    return nb::cast<Result>(function(text));
  };
}

PhiTermMaker regularizer_of(nb::handle function) {
  return [function](const PhiState& state, std::span<const Topic> topics, const Dictionary& dictionary) {
    Matrix<float> terms(state.phi.rows, state.phi.columns);
    {
      const nb::gil_scoped_acquire acquire;
      const auto given = nb::cast<Vector<float>>(
          function(as_array(state.phi), as_array(state.n_wt), token_names(dictionary), topic_ids(topics)));
      if (given.size() != terms.rows() * terms.columns())
        throw UsageError("a regulariser must return an array of the shape of phi");
      for (std::size_t w = 0; w < terms.rows(); ++w)
        std::copy_n(given.data() + w * terms.columns(), terms.columns(), terms[w].begin());
    }
    return ScaledPhiTerm{[held = share(std::move(terms))](const TokenRow& row, std::span<float> r_wt) {
                           std::ranges::copy(held[row.token], r_wt.begin());
                         },
                         {dictionary.modality_count(), std::vector<float>(topics.size(), 1)}};
  };
}

TopicJudge judge_of(nb::handle function) {
  return [function](const Model& model, const Level& level) {
    const nb::gil_scoped_acquire acquire;
    return nb::cast<std::vector<TopicValue>>(
        function(as_array<float>(level.phi.dense()), token_names(model.dictionary), topic_ids(level.topics)));
  };
}

}  // namespace

SparseMatrix sparse_matrix(const Csr& csr) {
  const auto& [starts, columns, values, width] = csr;
  SparseMatrix matrix{{starts.data(), starts.data() + starts.size()}};
  if (matrix.offsets.empty() || matrix.offsets.front() != 0 || !std::ranges::is_sorted(matrix.offsets) ||
      matrix.offsets.back() != values.size() || columns.size() != values.size()) {
    throw UsageError("the sparse matrix is malformed");
  }
  for (std::size_t cell = 0; cell < values.size(); ++cell) {
    if (columns(cell) < 0 || std::cmp_greater_equal(columns(cell), width))
      throw UsageError("the sparse matrix is malformed");
    if (std::isnan(values(cell)) || values(cell) < 0 || values(cell) > kMaxTokenWeight)
      throw UsageError("counts must be from 0 to 1e12");
    matrix.add(static_cast<std::uint32_t>(columns(cell)), values(cell));
  }
  return matrix;
}

Attachments attachments_of(const nb::dict& given) {
  Attachments attachments;
  for (const auto [key, value] : given) {
    const auto name = nb::cast<std::string>(key);
    if (name == "documents") attachments.documents = source_of(name, value);
    if (name == "clients") attachments.clients = source_of(name, value);
    if (name == "groups") attachments.groups = source_of(name, value);
    if (name == "token_lists") attachments.token_lists = lists_of(value);
    if (name == "matrix") attachments.token_lists = matrix_of(value);
    if (name == "tokenizer") attachments.tokenizer = text_function<Names>(value);
    if (name == "lemmatizer") attachments.lemmatizer = text_function<std::optional<std::string>>(value);
    if (name == "regularizer") attachments.regularizer = regularizer_of(value);
    if (name == "judge") attachments.judge = judge_of(value);
    if (name == "vectors") attachments.vectors.table = std::make_shared<const VectorTable>(vector_table_of(value));
    if (name == "embedder") attachments.vectors.function = embedder_of(value);
  }
  return attachments;
}

std::pair<Names, Names> token_names(const Dictionary& dictionary) {
  std::pair<Names, Names> names;
  for (std::size_t row = 0; row < dictionary.size(); ++row) {
    names.first.push_back(dictionary.tokens().modalities()[dictionary.tokens()[row].modality]);
    names.second.emplace_back(dictionary.tokens()[row].form);
  }
  return names;
}

Names topic_ids(std::span<const Topic> topics) {
  Names ids;
  for (const Topic& topic : topics) ids.push_back(topic.id);
  return ids;
}

}  // namespace topicsmith::python
