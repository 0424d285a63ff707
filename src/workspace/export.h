#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

#include "topicsmith/base/choices.h"
#include "topicsmith/formats/output_files.h"
#include "topicsmith/workspace/workspace.h"

namespace topicsmith {

enum class ExportFormat : std::uint8_t {
  kCsv,      // phi.csv and theta.csv for programs, and topics.csv and documents.csv for people
  kBigArtm,  // the readable model and predictions, and a file that ARTM.load reads
  kVowpalWabbit,
  kUci,
  kNpy,  // the sentence vectors
};

constexpr Choices choices_of(ExportFormat /*any*/) { return {"format", "csv bigartm vw uci npy"}; }

struct ExportSettings {
  std::filesystem::path folder;
  ExportFormat format = ExportFormat::kCsv;
  std::optional<int> level;
  bool replace = false;
};

/// Writes the model, or the documents with the tokens that training would use. No file appears or changes until all
/// are written.
ExportReport export_files(const std::filesystem::path& root, const ExportSettings& settings,
                          const Context& context = {});

}  // namespace topicsmith
