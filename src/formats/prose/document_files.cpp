#include "topicsmith/formats/prose/document_files.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <utility>

#include "topicsmith/base/parallel.h"
#include "topicsmith/base/strings.h"
#include "topicsmith/formats/format_table.h"
#include "topicsmith/formats/prose/text_rows.h"
#include "topicsmith/formats/streams/byte_reader.h"
#include "topicsmith/formats/streams/foreign.h"
#include "topicsmith/formats/streams/unreadable.h"

namespace topicsmith {
namespace {

/// What came of one file.
struct Converted {
  std::optional<Page> page;
  std::vector<std::string> notes;
  std::exception_ptr failure;
  bool is_decoded = false;  // by ‹encoding›
};

void convert(const Source& file, const Reading& shared, Converted& result) {
  Reading own = shared.aside();
  ByteReader bytes(file, own);
  const std::string_view start = bytes.peek();
  if (const auto foreign = foreign_kind(file, start)) refuse_foreign(file, *foreign);
  const DocumentFormat* format = find_document_format(file, start);
  result.is_decoded = format == nullptr || !format->is_binary;
  // UTF-16 has zero bytes too, but never four in a row.
  if (result.is_decoded && !own.options.encoding &&
      start.find(std::string_view("\0\0\0\0", 4)) != std::string_view::npos) {
    throw UnreadableFile({file.name}, "binary", "this is not text");
  }
  result.page = format == nullptr ? read_plain_file(file, start, own) : format->read(file, start, own);
  result.notes = std::move(own.notes);
}

class TextFiles : public Stream<Row> {
 public:
  TextFiles(std::vector<Source> files, Reading& reading) : files_(std::move(files)), reading_(reading) {}

  std::optional<Row> next() override {
    while (position_ < files_.size()) {
      if (taken_ == batch_.size()) convert_batch();
      Converted result = std::move(batch_[taken_++]);
      const Source file = std::move(files_[position_++]);
      reading_.bytes += file.size.value_or(0);
      for (std::string& note : result.notes) reading_.note(std::move(note));
      if (result.page) return row_of(file, std::move(*result.page));
      skip(file, result);
    }
    return std::nullopt;
  }

 private:
  /// Each thread takes the next file until enough text is held, so the batch is always the files from `position_`.
  void convert_batch() {
    constexpr std::size_t kBytesForThread = std::size_t{2} << 20;
    constexpr std::size_t kFilesForThread = 512;
    const std::size_t threads = thread_count();
    batch_.assign(std::min(threads * kFilesForThread, files_.size() - position_), {});
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> held = 0;
    parallel_for(reading_.context, {0, std::min(threads, batch_.size())}, 1, [&](Range /*thread*/) {
      for (std::size_t i = 0; held < threads * kBytesForThread && (i = next++) < batch_.size();) {
        reading_.context.check();
        try {
          convert(files_[position_ + i], reading_, batch_[i]);
          if (batch_[i].page) held += batch_[i].page->text.size();
        } catch (const InputError&) {
          batch_[i].failure = std::current_exception();
        }
      }
    });
    batch_.resize(std::min(batch_.size(), next.load()));
    taken_ = 0;
  }

  void skip(const Source& file, const Converted& result) {
    try {
      std::rethrow_exception(result.failure);
    } catch (const UnreadableFile& error) {
      if (files_.size() == 1) throw;
      skip_unreadable(error, reading_);
    } catch (const InputError& error) {
      // Where many files are not in the encoding, the option is what is wrong.
      if (files_.size() == 1 || (result.is_decoded && 10 * ++misread_ > files_.size())) throw;
      skip_unreadable({file.name, "unreadable", error}, reading_);
    }
  }

  static Row row_of(const Source& file, Page page) {
    const std::size_t slash = file.path.rfind('/');
    Row row{{file.name}};
    row.cells.push_back(text_cell("id", file.path));
    row.cells.push_back(text_cell("title", std::move(page.title)));
    row.cells.push_back(text_cell("text", std::move(page.text)));
    row.cells.push_back(text_cell("folder", slash == std::string::npos ? "" : file.path.substr(0, slash)));
    std::ranges::move(page.fields, std::back_inserter(row.cells));
    return row;
  }

  std::vector<Source> files_;
  Reading& reading_;
  std::size_t position_ = 0;
  std::vector<Converted> batch_;
  std::size_t taken_ = 0;  // of the batch
  std::size_t misread_ = 0;
};

}  // namespace

std::unique_ptr<Stream<Row>> read_text_files(std::vector<Source> files, Reading& reading) {
  return std::make_unique<TextFiles>(std::move(files), reading);
}

std::string read_text_file(const std::string& path, const std::optional<std::string>& encoding,
                           const Context& context) {
  Reading reading{{.encoding = encoding}, context.silent()};
  const Row row = read_text_files({file_source(path, context)}, reading)->next().value_or(Row());
  return std::string(trim(row.value("title") + "\n\n" + row.value("text")));
}

}  // namespace topicsmith
