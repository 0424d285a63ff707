#include "topicsmith/text/decoder.h"

#include <unicode/ucnv.h>

#include <array>
#include <utility>

#include "topicsmith/base/strings.h"
#include "topicsmith/text/icu_status.h"

namespace topicsmith {
namespace {

icu::LocalUConverterPointer open_converter(const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  // An empty name would mean the locale's encoding.
  icu::LocalUConverterPointer converter(encoding.empty() ? nullptr : ucnv_open(encoding.c_str(), &status));
  if (converter.isNull() != 0) {
    throw UsageError("unknown encoding " + quote(encoding) + "; usual ones are utf-8, utf-16, cp1251 and cp1252");
  }
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  return converter;
}

}  // namespace

struct Decoder::Icu {
  icu::LocalUConverterPointer source;
  icu::LocalUConverterPointer target = open_converter("UTF-8");
  std::array<UChar, 1024> pivot{};
  UChar* pivot_source = pivot.data();
  UChar* pivot_target = pivot.data();
};

Decoder::Decoder(std::string encoding) : encoding_(std::move(encoding)), icu_(std::make_unique<Icu>()) {
  icu_->source = open_converter(encoding_);
}

Decoder::~Decoder() = default;

bool Decoder::decode(std::string_view bytes, bool last, std::string& text) {
  UErrorCode status = U_ZERO_ERROR;
  if (std::exchange(at_start_, false) && !bytes.empty()) {
    std::int32_t mark_length = 0;
    const char* marked =
        ucnv_detectUnicodeSignature(bytes.data(), static_cast<std::int32_t>(bytes.size()), &mark_length, &status);
    if (marked != nullptr && std::string_view(marked) != "UTF-7") {  // its mark is plain ASCII
      icu_->source = open_converter(encoding_ = marked);
      bytes.remove_prefix(static_cast<std::size_t>(mark_length));
    }
  }
  if (!bytes.empty() && lacks_byte_order()) return false;
  const char* source = bytes.empty() ? "" : bytes.data();
  const char* const source_end = source + bytes.size();
  do {
    const std::size_t start = text.size();
    text.resize(start + bytes.size() + 64);
    char* target = &text[start];
    status = U_ZERO_ERROR;
    ucnv_convertEx(icu_->target.getAlias(), icu_->source.getAlias(), &target, text.data() + text.size(), &source,
                   source_end, icu_->pivot.data(), &icu_->pivot_source, &icu_->pivot_target,
                   icu_->pivot.data() + icu_->pivot.size(), /*reset=*/0, static_cast<UBool>(last), &status);
    text.resize(static_cast<std::size_t>(target - text.data()));
  } while (status == U_BUFFER_OVERFLOW_ERROR);
  return U_SUCCESS(status) != 0;
}

bool Decoder::lacks_byte_order() const {
  const UConverterType type = ucnv_getType(icu_->source.getAlias());
  return type == UCNV_UTF16 || type == UCNV_UTF32;
}

std::string browser_encoding(std::string_view label) {
  constexpr auto kWider = std::to_array<std::pair<const char*, const char*>>({{"ISO-8859-1", "cp1252"},
                                                                              {"US-ASCII", "cp1252"},
                                                                              {"ISO-8859-9", "cp1254"},
                                                                              {"ISO-8859-11", "windows-874"},
                                                                              {"TIS-620", "windows-874"},
                                                                              {"GB2312", "GB18030"},
                                                                              {"GB_2312-80", "GB18030"},
                                                                              {"GBK", "GB18030"},
                                                                              {"EUC-KR", "windows-949"},
                                                                              {"UTF-16", "utf-8"},
                                                                              {"UTF-16LE", "utf-8"},
                                                                              {"UTF-16BE", "utf-8"}});
  const auto standard_name = [](const char* name) -> std::string_view {
    UErrorCode status = U_ZERO_ERROR;
    const char* found = ucnv_getAlias(name, 0, &status);
    return found == nullptr ? "" : found;
  };
  std::string name(label);
  if (standard_name(name.c_str()).empty() && name.starts_with("x-")) name.erase(0, 2);
  const std::string_view standard = standard_name(name.c_str());
  if (standard.empty()) return "utf-8";
  for (const auto& [narrow, wide] : kWider) {
    if (standard == standard_name(narrow)) return wide;
  }
  UErrorCode status = U_ZERO_ERROR;
  return icu::LocalUConverterPointer(ucnv_open(name.c_str(), &status)).isNull() != 0 ? "utf-8" : name;
}

}  // namespace topicsmith
