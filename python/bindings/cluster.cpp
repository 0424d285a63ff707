#include "bindings.h"
#include "topicsmith/store/packed.h"
#include "topicsmith/workspace/calls/shared_options.h"
#include "topicsmith/workspace/shards.h"

namespace topicsmith::python {
namespace {

using nb::literals::operator""_a;

/// The options of a whole job, as `build` takes them.
std::pair<ImportSettings, TrainSettings> settings_of(const std::string& json, const Attachments& attachments) {
  std::pair<ImportSettings, TrainSettings> settings;
  OptionTable options;
  declare_build(options, settings.first, settings.second);
  set_from_json(options, json);
  settings.second = with_attachments(settings.second, attachments);
  settings.first.modalities = merge_choices(std::exchange(settings.second.modalities, {}), settings.first.modalities);
  return settings;
}

nb::bytes level_bytes(const Level& level) {
  Packer packer;
  pack(packer, level);
  return bytes_of(std::move(packer).finish());
}

Level level_from(const nb::bytes& bytes) {
  Unpacker unpacker(view_of(bytes));
  return unpack_level(unpacker);
}

auto count(const Shard& shard, const Model& blank, const nb::bytes& level, bool thetaless, int threads) {
  const Level unpacked = level_from(level);
  const std::vector<double> values = released(threads, [&] { return count_shard(shard, blank, unpacked, thetaless); });
  return as_array<double>({values.data(), 1, values.size()});
}

auto theta(const Shard& shard, const Model& blank, const nb::bytes& level, int threads) {
  const Level unpacked = level_from(level);
  return std::pair(as_array<float>(released(threads, [&] { return fit_shard(shard, blank, unpacked); }).theta),
                   topic_ids(unpacked.topics));
}

Shard rows_of(const Shard& shard, const std::vector<std::size_t>& rows) {
  Shard some{std::vector<std::string>(rows.size())};
  for (const std::size_t row : rows) {
    for (std::size_t cell = shard.counts.offsets.at(row); cell < shard.counts.offsets.at(row + 1); ++cell)
      some.counts.add(shard.counts.columns[cell], shard.counts.values[cell]);
    some.counts.end_row();
  }
  return some;
}

void train_there(Job& job, const std::filesystem::path& root, const Census& whole, const std::string& json,
                 const nb::dict& given, nb::handle read, nb::handle count_all) {
  const auto settings = settings_of(json, attachments_of(given));
  Cluster cluster;
  cluster.read = [&](std::span<const std::size_t> documents) {
    const nb::gil_scoped_acquire acquire;
    std::vector<SparseMatrix> pieces;
    for (Shard& piece : nb::cast<std::vector<Shard>>(read(std::vector(documents.begin(), documents.end()))))
      pieces.push_back(std::move(piece.counts));
    return stack_rows(pieces);
  };
  cluster.count = [&](const Level& level, bool thetaless, std::span<double> sum) {
    const nb::gil_scoped_acquire acquire;
    const auto total = nb::cast<Vector<double>>(count_all(level_bytes(level), thetaless));
    if (total.size() != sum.size()) throw Error("the workers' counters are of another model");
    std::copy_n(total.data(), sum.size(), sum.begin());
  };
  released({}, [&] { return train_on_cluster(root, whole, settings.first, settings.second, cluster, job.context()); });
}

}  // namespace

void bind_cluster(nb::module_& module) {
  nb::class_<Census>(module, "Census")
      .def(nb::init())
      .def("__getstate__", [](const Census& census) { return bytes_of(census.packed()); })
      .def("__setstate__",
           [](Census& census, const nb::bytes& state) { new (&census) Census(Census::unpack(view_of(state))); })
      .def("__add__",
           [](Census sum, const Census& other) {
             return released({}, [&] {
               sum.absorb(other);
               return std::move(sum);
             });
           })
      .def_ro("documents", &Census::documents)
      .def("blank_model", [](const Census& whole, const std::string& json) {
        const auto [reading, training] = settings_of(json, {});
        return blank_model(whole, reading, training);
      });
  nb::class_<Shard>(module, "Shard")
      .def(nb::init())
      .def("__getstate__", [](const Shard& shard) { return bytes_of(shard.packed()); })
      .def("__setstate__",
           [](Shard& shard, const nb::bytes& state) { new (&shard) Shard(Shard::unpack(view_of(state))); })
      .def("__sizeof__", [](const Shard& shard) { return shard.counts.values.size() * 8 + shard.ids.size() * 48; })
      .def_ro("ids", &Shard::ids)
      .def("encode", [](const Shard& shard, const Census& own,
                        const Model& blank) { return released({}, [&] { return encode_shard(shard, own, blank); }); })
      .def("rows", rows_of)
      .def("count", count)
      .def("theta", theta);
  module.def("read_shard",
             [](const std::string& json, const nb::dict& given, const std::filesystem::path& scratch, int threads) {
               const ImportSettings settings = with_attachments(settings_of(json, {}).first, attachments_of(given));
               return released(threads, [&] { return read_shard(settings, scratch); });
             });
  module.def("train_on_cluster", train_there);
  module.def(
      "level_of",
      [](Service& service, std::optional<int> level) {
        const auto workspace = service.current();
        return level_bytes(workspace->model().levels[workspace->level_index(level)]);
      },
      "service"_a, "level"_a.none());
}

}  // namespace topicsmith::python
