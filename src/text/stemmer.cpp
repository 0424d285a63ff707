#include "topicsmith/text/stemmer.h"

#include <libstemmer.h>

#include "topicsmith/base/hash.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/text/russian_dictionary.h"

namespace topicsmith {

Stemmer::Stemmer(const std::string& language)
    : stemmer_(sb_stemmer_new(language.c_str(), "UTF_8"), sb_stemmer_delete) {}

std::string_view Stemmer::stem(std::string_view word) {
  if (!stemmer_) return word;
  const sb_symbol* stem =
      sb_stemmer_stem(stemmer_.get(), reinterpret_cast<const sb_symbol*>(word.data()), static_cast<int>(word.size()));
  if (stem == nullptr) throw std::bad_alloc();
  const auto length = static_cast<std::size_t>(sb_stemmer_length(stemmer_.get()));
  return length == 0 ? word : std::string_view(reinterpret_cast<const char*>(stem), length);
}

std::uint64_t stemmer_mark(int edition) {
  static const std::uint64_t mark = [] {
    const std::vector<std::string_view> probes = split(
        "university organic emergency lateral evening pasted added geologist generously "
        "lehrerinnen systemen nationalité heureusement maisons informaciones rapidamente mogelijkheden исследованиями "
        "вернувшись");
    std::uint64_t hash = 0;
    for (const char** name = sb_stemmer_list(); *name != nullptr; ++name) {
      Stemmer stemmer(*name);
      for (const std::string_view word : probes) hash = hash_bytes(stemmer.stem(word), hash);
    }
    return hash >> 16U;  // JSON's readers keep 53 bits
  }();
  return mark + (edition > 1 ? embedded_russian_files().words.size() : 0);
}

}  // namespace topicsmith
