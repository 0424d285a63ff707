#include "topicsmith/formats/sheets/read_ahead.h"

#include <future>
#include <utility>

#include "topicsmith/base/parallel.h"

namespace topicsmith {
namespace {

class ReadAhead : public TableLines {
 public:
  ReadAhead(std::unique_ptr<TableLines> lines, Reading& aside, Reading& reading)
      : lines_(std::move(lines)), aside_(aside), reading_(reading) {
    ask(std::launch::deferred);
  }

  std::optional<CsvLine> next() override {
    if (position_ == batch_.size() && coming_.valid()) {
      batch_ = coming_.get();
      position_ = 0;
      reading_.bytes += std::exchange(aside_.bytes, 0);
      for (std::string& note : std::exchange(aside_.notes, {})) reading_.note(std::move(note));
      if (!batch_.empty()) ask(thread_count() > 1 ? std::launch::async | std::launch::deferred : std::launch::deferred);
    }
    if (position_ == batch_.size()) return std::nullopt;
    return std::move(batch_[position_++]);
  }

 private:
  void ask(std::launch policy) {
    coming_ = std::async(policy, [this] {
      std::vector<CsvLine> batch;
      for (std::size_t bytes = 0; bytes < 4 * kPieceBytes;) {
        std::optional<CsvLine> line = lines_->next();
        if (!line) break;
        for (const std::string& cell : line->cells) bytes += sizeof(std::string) + cell.size();
        batch.push_back(std::move(*line));
      }
      return batch;
    });
  }

  std::unique_ptr<TableLines> lines_;
  Reading& aside_;
  Reading& reading_;
  std::vector<CsvLine> batch_;
  std::size_t position_ = 0;
  std::future<std::vector<CsvLine>> coming_;  // last, so that it is waited for before the rest is destroyed
};

}  // namespace

std::unique_ptr<TableLines> read_ahead(std::unique_ptr<TableLines> lines, Reading& aside, Reading& reading) {
  return std::make_unique<ReadAhead>(std::move(lines), aside, reading);
}

}  // namespace topicsmith
