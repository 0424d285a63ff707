// Runs the sentence encoder for bench/encoder.py: topicsmith_encoder_bench JOB FOLDER THREADS [INSTRUCTION_SET].
// Each text on standard input is its length in bytes, a line break and the bytes. The jobs print JSON:
//   tokens     a line of ids for each text
//   documents  a line for each text, of [begin, length, [values]] for each passage
//   time       the seconds that loading, the checksum, all texts and the first as a query take

#include <fmt/format.h>

#include <chrono>
#include <iostream>

#include "topicsmith/base/parallel.h"
#include "topicsmith/encoder/sentence_encoder.h"
#include "topicsmith/kernels/simd.h"

namespace {

using namespace topicsmith;

double seconds(FunctionRef<void()> work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void print_vectors(const TextVectors& text) {
  std::vector<std::string> passages;
  for (std::size_t i = 0; i < text.passages.size(); ++i) {
    passages.push_back(fmt::format("[{},{},[{}]]", text.passages[i].begin, text.passages[i].length,
                                   fmt::join(text.view().row(i), ",")));
  }
  fmt::print("[{}]\n", fmt::join(passages, ","));
}

void run(const std::string& job, const std::string& folder, std::span<const std::string_view> texts) {
  std::optional<SentenceEncoder> encoder;
  const double load = seconds([&] { encoder.emplace(folder); });
  if (job == "tokens") {
    for (const std::string_view text : texts) fmt::print("[{}]\n", fmt::join(encoder->tokens(text), ","));
  } else if (job == "time") {
    const double checksum = seconds([&] { std::ignore = encoder->checksum(); });
    const auto ask = [&] { std::ignore = encoder->embed(texts.first(1), TextRole::kQuery, {}); };
    ask();  // the first one plans its products
    const double query = seconds(ask);
    const double all = seconds([&] { std::ignore = encoder->embed(texts, TextRole::kDocument, {}); });
    fmt::print(R"({{"load": {:.4f}, "checksum": {:.4f}, "query": {:.4f}, "all": {:.4f}}})"
               "\n",
               load, checksum, query, all);
  } else {
    for (const TextVectors& text : encoder->embed(texts, TextRole::kDocument, {})) print_vectors(text);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() > 3) kernels::use_simd_target(arguments[3]);
  std::vector<std::string> texts;
  for (std::size_t length = 0; std::cin >> length;) {
    std::string& text = texts.emplace_back(length, '\0');
    std::cin.ignore().read(text.data(), std::ssize(text));
  }
  const std::vector<std::string_view> views(texts.begin(), texts.end());
  with_threads(std::stoi(arguments.at(2)), [&] { run(arguments[0], arguments[1], views); });
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
