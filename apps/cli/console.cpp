#include "console.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "topicsmith/base/system/process.h"
#include "topicsmith/text/printable.h"

namespace topicsmith::cli {
namespace {

void write_error_stream(const std::string& text) { (void)std::fputs(text.c_str(), stderr); }

std::string duration_text(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", std::ceil(seconds));
  if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

Console::Console(const std::atomic<bool>& cancelled) : context_{.cancelled = &cancelled} {
  if (standard_error_is_terminal()) context_.on_progress = [this](const Progress& progress) { show(progress); };
}

void Console::write(std::string_view text) {
  clear_progress();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) throw_system_error("write", "standard output");
}

void Console::note(std::string_view text) {
  clear_progress();
  (void)std::fflush(stdout);
  write_error_stream(printable(spell_options(text, spell)) + '\n');
}

void Console::notes(const std::vector<std::string>& texts) {
  for (const std::string& text : texts) note("Note: " + text);
}

void Console::finish() {
  clear_progress();
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw_system_error("write", "standard output");
}

void Console::clear_progress() {
  if (std::exchange(showing_, false)) write_error_stream("\r\x1b[K");
}

void Console::show(const Progress& progress) {
  const Clock::time_point now = Clock::now();
  if (progress.stage != stage_) {
    stage_ = progress.stage;
    stage_start_ = now;
  } else if (now - last_shown_ < std::chrono::milliseconds(100)) {
    return;
  }
  last_shown_ = now;
  const double elapsed = std::chrono::duration<double>(now - stage_start_).count();
  std::string text = stage_ + "  " + duration_text(elapsed);
  if (progress.fraction) {
    constexpr int kWidth = 24;
    const double done = std::clamp(*progress.fraction, 0.0, 1.0);
    const std::string bar(static_cast<std::size_t>(done * kWidth), '#');
    text = fmt::format("{}  [{:<{}}] {:3.0f}%", stage_, bar, kWidth, done * 100);
    if (done > 0 && elapsed > 0.05) text += fmt::format("  {} left", duration_text(elapsed * (1 - done) / done));
  }
  write_error_stream("\r" + text + "\x1b[K");
  showing_ = true;
}

}  // namespace topicsmith::cli
