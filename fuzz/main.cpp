// A libFuzzer program for each of the targets: topicsmith_fuzz --target=NAME CORPUS_FOLDER [-libFuzzer's flags].

#include <filesystem>
#include <fstream>

#include "targets.h"

namespace {

void (*run)(const std::string&) = nullptr;

}  // namespace

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer's signature
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  const std::vector<std::string> arguments(*argv, *argv + *argc);
  const topicsmith::fuzz::Target target = topicsmith::fuzz::targets().at(arguments.at(1).substr(std::size("--target")));
  run = target.run;
  const std::filesystem::path corpus = arguments.at(2);
  std::filesystem::create_directories(corpus);
  for (std::size_t i = 0; i < target.seeds.size(); ++i) {
    std::ofstream(corpus / ("seed-" + std::to_string(i)), std::ios::binary) << target.seeds[i];
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  run({data, size});
  return 0;
}
