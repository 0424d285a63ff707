#include "topicsmith/store/stored_phi.h"

#include <fmt/core.h>

#include "topicsmith/model/edited_phi.h"
#include "topicsmith/store/part_folders.h"
#include "topicsmith/store/parts.h"

namespace topicsmith {
namespace {

constexpr std::string_view kPhiFile = "phi";
constexpr std::string_view kTopTokensFile = "top-tokens";
constexpr std::string_view kPatchFile = "patch";

/// Matrices keep their padding, so that the kernels can read the mapped files.
void save_whole(const Phi& phi, const std::filesystem::path& path, const Context& context) {
  const auto save = [&]<class T>(std::string_view ending, std::span<const T> values) {
    constexpr std::size_t kStep = 1 << 20;
    ColumnWriter<T> file(with_ending(path, ending));
    for (; !values.empty(); values = values.subspan(std::min(kStep, values.size()))) {
      context.check();
      file.append(values.first(std::min(kStep, values.size())));
    }
    file.finish();
  };
  if (const kernels::SparsePhi* sparse = phi.sparse()) {
    save(".offsets", sparse->offsets);
    save(".topics", sparse->columns);
    save(".excess", sparse->excess);
    save(".frequencies", sparse->frequencies);
    save(".modalities", sparse->modality_ends);
    save(".floors", sparse->floors.cells());
  } else {
    save("", phi.dense().cells());
  }
}

/// All of a column, of which only the slices that were taken may be read.
template <class T>
std::span<const T> unchecked(const Column<T>& file) {
  return {file.slice(0, 0).data(), file.size()};
}

class MappedDensePhi : public PhiSource {
 public:
  MappedDensePhi(const std::filesystem::path& path, std::size_t tokens, std::size_t topics)
      : PhiSource(tokens, topics, false), cells_(path) {}

  [[nodiscard]] Phi read(std::span<const Range> runs) const override {
    for (const Range run : runs) (void)cells_.slice(run.begin * padded(columns), run.size() * padded(columns));
    return SharedMatrix{{unchecked(cells_).data(), rows, columns}, cells_.owner()};
  }

 private:
  Column<float> cells_;
};

class MappedSparsePhi : public PhiSource {
 public:
  MappedSparsePhi(const std::filesystem::path& path, std::size_t tokens, std::size_t topics)
      : PhiSource(tokens, topics, true),
        files_(std::make_shared<const Files>(Files{
            Column<std::uint64_t>(with_ending(path, ".offsets")), Column<std::uint16_t>(with_ending(path, ".topics")),
            Column<float>(with_ending(path, ".excess")), Column<float>(with_ending(path, ".frequencies")),
            Column<std::uint64_t>(with_ending(path, ".modalities")), Column<float>(with_ending(path, ".floors"))})) {}

  [[nodiscard]] Phi read(std::span<const Range> runs) const override {
    const auto& [offsets, topics, excess, frequencies, modalities, floors] = *files_;
    for (const Range run : runs) {
      const std::span<const std::uint64_t> starts = offsets.slice(run.begin, run.size() + 1);
      (void)topics.slice(starts.front(), starts.back() - starts.front());
      (void)excess.slice(starts.front(), starts.back() - starts.front());
      (void)frequencies.slice(run.begin, run.size());
    }
    const std::size_t floor_rows = 2 * modalities.size();
    return {{unchecked(offsets),
             unchecked(topics),
             unchecked(excess),
             unchecked(frequencies),
             modalities.all(),
             {floors.slice(0, floor_rows * padded(columns)).data(), floor_rows, columns}},
            files_};
  }

 private:
  struct Files {
    Column<std::uint64_t> offsets;
    Column<std::uint16_t> topics;
    Column<float> excess;
    Column<float> frequencies;
    Column<std::uint64_t> modalities;
    Column<float> floors;
  };

  std::shared_ptr<const Files> files_;
};

std::shared_ptr<PhiSource> map_whole(const std::filesystem::path& path, std::size_t tokens, std::size_t topics) {
  if (std::filesystem::exists(with_ending(path, ".floors")))
    return std::make_shared<MappedSparsePhi>(path, tokens, topics);
  return std::make_shared<MappedDensePhi>(path, tokens, topics);
}

/// A place of an edited Φ.
struct PatchPlace {
  static constexpr std::uint32_t kNew = ~std::uint32_t{0};

  std::uint32_t topic;    // of the base
  std::uint32_t entries;  // of a new column
};

void save_patch(const EditedPhi& phi, const std::filesystem::path& path) {
  ColumnWriter<PatchPlace> places(path);
  ColumnWriter<WeightedToken> excess(with_ending(path, ".excess"));
  ListColumnWriter<float> floors(with_ending(path, ".floors"));
  for (const EditedPhi::Place& place : phi.places) {
    if (const auto* column = std::get_if<PatchColumn>(&place)) {
      places.add({PatchPlace::kNew, static_cast<std::uint32_t>(column->size())});
      excess.append(column->excess({0, column->size()}));
      floors.add(column->floors());
    } else {
      places.add({static_cast<std::uint32_t>(std::get<std::size_t>(place)), 0});
    }
  }
  places.finish();
  excess.finish();
  floors.finish();
}

std::shared_ptr<PhiSource> map_patch(const std::filesystem::path& path, Phi base) {
  const Column<PatchPlace> stored(path);
  const Column<WeightedToken> excess(with_ending(path, ".excess"));
  const ListColumn<float> floors(with_ending(path, ".floors"));
  std::vector<EditedPhi::Place> places;
  Range entries;
  std::size_t columns = 0;
  for (const PatchPlace place : stored.all()) {
    if (place.topic != PatchPlace::kNew) {
      places.emplace_back(std::size_t{place.topic});
      continue;
    }
    entries = {entries.end, entries.end + place.entries};
    const std::span<const float> own = floors[columns++];
    places.emplace_back(PatchColumn(excess, entries, {own.begin(), own.end()}));
  }
  return std::make_shared<EditedPhi>(std::move(base), std::move(places));
}

const Part* part_with(const Snapshot& snapshot, const Phi& phi) {
  const PhiSource* source = phi.source();
  return source != nullptr && source->stored ? part_in(snapshot, source->stored->folder, kPhiPart) : nullptr;
}

/// Each edit writes the whole patch again, and each row that is read is looked for in all its columns.
bool is_small_patch(const EditedPhi& phi, const Part& base) {
  constexpr std::size_t kMostColumns = 128;
  std::uint64_t whole_bytes = 0;
  for (const StoredFile& file : base.files) whole_bytes += file.name.starts_with(kPhiFile) ? file.bytes : 0;
  std::uint64_t bytes = 0;
  std::size_t columns = 0;
  for (const EditedPhi::Place& place : phi.places) {
    if (const auto* column = std::get_if<PatchColumn>(&place)) {
      bytes += column->size() * sizeof(WeightedToken);
      ++columns;
    }
  }
  return columns <= kMostColumns && 2 * bytes <= whole_bytes;
}

}  // namespace

PartId store_phi(Change& change, const Phi& phi, const Dictionary& dictionary, const Context& context) {
  if (const Part* same = part_with(change.state(), phi)) return same->id;
  PhiDescription about{.topics = phi.columns};
  const auto* edit = dynamic_cast<const EditedPhi*>(phi.source());
  const Part* base = edit == nullptr ? nullptr : part_with(change.state(), edit->base);
  if (base != nullptr && is_small_patch(*edit, *base)) about.base = base->id;
  const auto write = [&](const std::filesystem::path& folder) {
    if (about.base) save_patch(*edit, folder / kPatchFile);
    if (!about.base) save_whole(phi, folder / kPhiFile, context);
    ListColumnWriter<WeightedToken> tops(folder / kTopTokensFile);
    for (std::size_t m = 0; m < dictionary.modality_count(); ++m) {
      for (const auto& top : top_tokens(phi, dictionary.rows(m), PhiSource::Stored::kTopTokens)) tops.add(top);
    }
    tops.finish();
  };
  return change.add(kPhiPart, write, about);
}

Phi load_phi(const Snapshot& snapshot, const Part& part, const Dictionary& dictionary) {
  const std::filesystem::path folder = snapshot.checked_folder(part);
  const PhiDescription about = kPhiPart.description(part);
  const std::shared_ptr<PhiSource> source =
      about.base ? map_patch(folder / kPatchFile, load_phi(snapshot, snapshot.part(*about.base), dictionary))
                 : map_whole(folder / kPhiFile, dictionary.size(), about.topics);
  std::vector<Range> modalities;
  for (std::size_t m = 0; m < dictionary.modality_count(); ++m) modalities.push_back(dictionary.rows(m));
  source->stored = {folder, std::move(modalities), ListColumn<WeightedToken>(folder / kTopTokensFile)};
  return Phi(source);
}

Phi load_phi(const std::filesystem::path& folder, std::size_t level, const Dictionary& dictionary, std::size_t topics) {
  return Phi(map_whole(folder / fmt::format("{}-{}", kPhiFile, level + 1), dictionary.size(), topics));
}

}  // namespace topicsmith
