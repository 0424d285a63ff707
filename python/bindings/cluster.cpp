#include "bindings.h"
#include "topicsmith/store/packed.h"
#include "topicsmith/workspace/calls/shared_options.h"
#include "topicsmith/workspace/shard_phrases.h"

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

nb::bytes count(const Shard& shard, const Model& blank, const nb::bytes& step, int threads) {
  return bytes_of(released(threads, [&, bytes = view_of(step)] { return count_shard(shard, blank, bytes); }));
}

auto theta(const Shard& shard, const Model& blank, const nb::bytes& level, int threads) {
  Unpacker unpacker(view_of(level));
  const Level unpacked = unpack_level(unpacker, blank.dictionary);
  return std::pair(as_array<float>(released(threads, [&] { return fit_shard(shard, blank, unpacked); }).theta),
                   topic_ids(unpacked.topics));
}

std::vector<std::string_view> views_of(const std::vector<nb::bytes>& all) {
  std::vector<std::string_view> views;
  for (const nb::bytes& bytes : all) views.push_back(view_of(bytes));
  return views;
}

/// Runs one of the steps of shard_phrases.h.
template <auto kStep>
auto in_round(const Shard& shard, const Census& own, const Census& whole, const std::vector<nb::bytes>& earlier,
              const std::filesystem::path& scratch) {
  const std::vector<std::string_view> views = views_of(earlier);
  auto result = released(1, [&] { return kStep({shard, own, whole, views, scratch}, {}); });
  if constexpr (std::is_same_v<decltype(result), PhraseTallies>) {
    return bytes_of(result);
  } else {
    return result;
  }
}

/// Runs a sum of two packed values.
template <std::string (*kAdd)(std::string_view, std::string_view)>
nb::bytes added(const nb::bytes& first, const nb::bytes& second) {
  return bytes_of(released(1, [a = view_of(first), b = view_of(second)] { return kAdd(a, b); }));
}

Shard rows_of(const Shard& shard, const std::vector<std::size_t>& rows) {
  return {std::vector<std::string>(rows.size()), shard.rows(rows)};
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
  cluster.count = [&](const ClusterStep& step) {
    const nb::gil_scoped_acquire acquire;
    const nb::bytes bytes = bytes_of(packed(step));
    return unpack_counts(view_of(nb::cast<nb::bytes>(count_all(bytes))));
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
      .def("frequent",
           [](const Census& whole, const nb::bytes& sum) { return bytes_of(frequent_tallies(view_of(sum), whole)); })
      .def("blank_model", [](const Census& whole, const std::string& json) {
        const auto [reading, training] = settings_of(json, {});
        return blank_model(whole, reading, training);
      });
  nb::class_<Shard>(module, "Shard")
      .def(nb::init())
      .def("__getstate__", [](const Shard& shard) { return bytes_of(shard.packed()); })
      .def("__setstate__",
           [](Shard& shard, const nb::bytes& state) { new (&shard) Shard(Shard::unpack(view_of(state))); })
      .def("__sizeof__",
           [](const Shard& shard) {
             std::size_t bytes = shard.counts.values.size() * 8 + shard.ids.size() * 48;
             for (const auto& file : shard.files) bytes += file.second.size();
             return bytes;
           })
      .def("ids_in_whole", ids_in_whole, "number_prefix"_a.none(), "start"_a, "repeats"_a)
      .def("encode", [](const Shard& shard, const Census& own,
                        const Model& blank) { return released({}, [&] { return encode_shard(shard, own, blank); }); })
      .def("tally_phrases", in_round<tally_phrases>)
      .def("with_phrases", in_round<with_phrases>)
      .def("rows", rows_of)
      .def("count", count)
      .def("theta", theta);
  module.def("read_shard",
             [](const std::string& json, const nb::dict& given, const std::filesystem::path& scratch, int threads) {
               const ImportSettings settings = with_attachments(settings_of(json, {}).first, attachments_of(given));
               auto [shard, census, rules] = released(threads, [&] { return read_shard(settings, scratch); });
               return std::tuple(std::move(shard), std::move(census), rules.refuses_repeats, rules.number_prefix);
             });
  module.attr("PHRASE_ROUNDS") = kPhraseRounds;
  module.def("add_tallies", added<add_tallies>);
  module.def("add_counts", added<add_counts>);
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
