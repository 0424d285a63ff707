#include "topicsmith/formats/streams/parquet.h"

#include "bindings.h"

namespace topicsmith::python {
namespace {

class ParquetLines : public ByteStream {
 public:
  explicit ParquetLines(std::string path) : path_(std::move(path)) {}
  ParquetLines(const ParquetLines&) = delete;
  ParquetLines& operator=(const ParquetLines&) = delete;
  ~ParquetLines() override {
    const nb::gil_scoped_acquire acquire;
    pieces_.reset();
  }

  std::optional<std::string_view> next() override {
    const nb::gil_scoped_acquire acquire;
    try {
      if (!pieces_.is_valid())
        pieces_ = nb::module_::import_("topicsmith._parquet").attr("json_lines")(bytes_of(path_), kPieceBytes);
      piece_ = view_of(nb::cast<nb::bytes>(nb::module_::import_("builtins").attr("next")(pieces_, bytes_of(""))));
    } catch (const nb::python_error& error) {
      throw InputError({path_}, nb::str(error.value()).c_str());
    }
    if (piece_.empty()) return std::nullopt;
    return piece_;
  }

 private:
  std::string path_;
  nb::object pieces_;
  std::string piece_;
};

}  // namespace

void read_parquet_through_python() {
  parquet_reader() = [](const std::string& path) { return std::make_unique<ParquetLines>(path); };
}

}  // namespace topicsmith::python
