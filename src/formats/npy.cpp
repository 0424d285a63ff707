#include "topicsmith/formats/npy.h"

#include <fmt/core.h>

#include <utility>

#include "topicsmith/base/raw_bytes.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/base/system/mapped_file.h"
#include "topicsmith/formats/streams/byte_reader.h"

namespace topicsmith {
namespace {

constexpr std::string_view kNpyMagic = "\x93NUMPY";

[[noreturn]] void refuse_as_npy(const std::string& name, std::string_view cause) {
  throw InputError({name},
                   fmt::format("{}. Save a matrix of floats, a row for each text: numpy.save(FILE, vectors)", cause));
}

std::string_view instead_of_npy(std::string_view start) {
  if (start.starts_with("PK")) return "this is an archive, as numpy.savez and torch.save write, and not one .npy array";
  return start.starts_with('\x80') ? "this is a pickle, and opening one would run the code in it"
                                   : "this is not a .npy file";
}

/// The header is a Python dict: {'descr': '<f4', 'fortran_order': False, 'shape': (3, 2), }
std::string_view after_npy_key(std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', header.find(key));
  return colon == std::string_view::npos ? "" : trim(header.substr(colon + 1));
}

VectorTable::Layout npy_layout(std::string_view header, const std::string& name) {
  std::string_view type = after_npy_key(header, "descr");
  const std::string_view order = after_npy_key(header, "fortran_order");
  const std::string_view shape = after_npy_key(header, "shape");
  if (type.empty() || !shape.starts_with('(') || !(order.starts_with("True") || order.starts_with("False")))
    refuse_as_npy(name, "its header is damaged");
  if (type.starts_with('[')) refuse_as_npy(name, "it holds records with named fields");
  type = type.substr(1, type.find_first_of("'\"", 1) - 1);
  if (type.starts_with("|O"))
    refuse_as_npy(name, "it holds pickled objects, as rows of unequal length become, and those are never opened");
  if (!is_one_of(type, "<f2 <f4 <f8 >f2 >f4 >f8 |i1 <i2 <i4 <i8 >i2 >i4 >i8"))
    refuse_as_npy(name, "it holds items of the type " + quote(type));

  std::vector<std::size_t> sizes;
  for (const std::string_view size : split(shape.substr(1, shape.find(')') - 1), ", L")) {  // Python 2 wrote 3L
    const auto count = parse_count(size);
    if (!count) refuse_as_npy(name, "its header gives the size " + quote(size));
    sizes.push_back(*count);
  }
  if (sizes.size() == 1) sizes.insert(sizes.begin(), 1);  // one text's vector
  if (sizes.size() != 2) refuse_as_npy(name, "its array has " + count_of(sizes.size(), "dimension"));
  return {sizes[0], sizes[1], type[1], static_cast<std::size_t>(type[2] - '0'), type[0] == '>', order[0] == 'T'};
}

VectorTable parse_npy(const std::string& name, std::string_view bytes, std::shared_ptr<const void> owner) {
  if (!bytes.starts_with(kNpyMagic)) refuse_as_npy(name, instead_of_npy(bytes));
  if (bytes.size() < 12) refuse_as_npy(name, "it is cut short");
  const auto byte = [&](std::size_t at) -> std::size_t { return static_cast<std::uint8_t>(bytes[at]); };
  if (byte(6) < 1 || byte(6) > 3) refuse_as_npy(name, fmt::format("its format has the unknown version {}", byte(6)));
  const std::size_t start = byte(6) == 1 ? 10 : 12;
  const std::size_t length = byte(8) | (byte(9) << 8) | (byte(6) == 1 ? 0 : (byte(10) << 16) | (byte(11) << 24));
  if (length > bytes.size() - start) refuse_as_npy(name, "it is cut short");
  return {name, npy_layout(bytes.substr(start, length), name), bytes.substr(start + length), std::move(owner)};
}

}  // namespace

VectorTable read_npy(const Source& source, const Context& context) {
  Reading reading{.context = context};
  ByteReader reader(source, reading);
  if (source.on_disk && !reader.is_packed()) {
    const auto file = std::make_shared<const MappedFile>(source.name);
    return parse_npy(source.name, file->bytes(), file);
  }
  const auto bytes = std::make_shared<const std::string>(reader.rest());
  return parse_npy(source.name, *bytes, bytes);
}

OutputFile vectors_npy(const Corpus& corpus) {
  const std::size_t width = corpus.dimensions();
  // Padded so that the data starts at byte 128, as NumPy aligns it.
  const std::string header =
      fmt::format("{:<117}\n",
                  fmt::format("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}), }}", corpus.size(), width));
  const auto bytes_of = [&corpus, width](Range rows) {
    std::vector<float> cells(rows.size() * width);
    for (std::size_t i = 0; i < rows.size(); ++i)
      corpus[rows.begin + i].vectors().mean(std::span(cells).subspan(i * width, width));
    return std::string(raw_bytes(cells));
  };
  const std::string version_and_length{1, 0, static_cast<char>(header.size()), 0};
  return {"vectors.npy", std::string(kNpyMagic) + version_and_length + header, corpus.size(), bytes_of};
}

}  // namespace topicsmith
