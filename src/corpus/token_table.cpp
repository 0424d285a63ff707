#include "topicsmith/corpus/token_table.h"

#include "topicsmith/base/column.h"
#include "topicsmith/corpus/record.h"

namespace topicsmith {

TokenId TokenTable::add(std::string_view modality, std::string_view token, const SourceLine& place) {
  const ModalityId id = tokens.add_modality(modality.empty() ? kDefaultModality : modality);
  if (id >= kMaxModalities) throw InputError(place, "more than 1,000 modalities");
  const TokenId row = tokens.add(id, token);
  tokens.set_form(row, token);
  return row;
}

void TokenTable::save(const std::filesystem::path& folder) const {
  tokens.save(folder);
  write_column<Cell>(folder / "cells", cells);
}

TokenTable TokenTable::load(const std::filesystem::path& folder) {
  return {Vocabulary::load(folder), read_column<Cell>(folder / "cells")};
}

}  // namespace topicsmith
