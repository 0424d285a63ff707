#include "program.h"

#include <filesystem>
#include <new>

#include "dispatch.h"
#include "flags.h"
#include "topicsmith/base/system/bus_error.h"
#include "topicsmith/base/system/heap.h"
#include "topicsmith/base/system/signals.h"

int topicsmith::cli::run_program(int argc, char** argv) {
  prefer_huge_heap();
  const std::atomic<bool>& cancelled = cancel_on_signals();
  ignore_file_size_signal();
  report_bus_errors();

  topicsmith::cli::Console console(cancelled);
  console.spell = command_speller(nullptr);
  const auto fail = [&](const std::string& message, int status) {
    console.note("topicsmith: " + message);
    return status;
  };
  try {
    topicsmith::cli::dispatch(argc, argv, console);
    console.finish();
    return 0;
  } catch (const topicsmith::Cancelled&) {
    console.note("Cancelled. The documents and the current model are as they were.");
    die_by_signal();
    return 1;
  } catch (const topicsmith::UsageError& error) {
    return fail(error.what(), 2);
  } catch (const std::bad_alloc&) {
    return fail("out of memory. Use fewer topics, or fewer words with --max-words", 1);
  } catch (const std::filesystem::filesystem_error& error) {
    return fail("cannot use " + error.path1().native() + ": " + error.code().message(), 1);
  } catch (const std::exception& error) {
    return fail(error.what(), 1);
  }
}
