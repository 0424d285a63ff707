#include "bindings.h"
#include "cli/program.h"

namespace topicsmith::python {
namespace {

void raise_as(const char* kind, const std::string& cause) {
  const std::string message = spell_options(cause, speller_of(Front::kPython));
  const nb::object text = nb::steal(PyUnicode_DecodeUTF8(message.data(), std::ssize(message), "replace"));
  PyErr_SetObject(nb::module_::import_("topicsmith.errors").attr(kind).ptr(), text.ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const UsageError& error) {
    raise_as("UsageError", error.what());
  } catch (const InputError& error) {
    raise_as("InputError", error.what());
  } catch (const DamageError& error) {
    raise_as("DamageError", error.what());
  } catch (const Error& error) {
    raise_as("Error", error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    raise_as("Error", "cannot use " + error.path1().native() + ": " + error.code().message());
  }
}

int run_command(const std::vector<nb::bytes>& arguments) {
  std::vector<std::string> texts;
  for (const nb::bytes& argument : arguments) texts.emplace_back(view_of(argument));
  std::vector<char*> pointers;
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  const nb::gil_scoped_release release;  // any thread may fetch a model
  return cli::run_program(static_cast<int>(texts.size()), pointers.data());
}

}  // namespace

NB_MODULE(_core, module) {       // NOLINT(performance-unnecessary-value-param)
  nb::set_leak_warnings(false);  // Dask and notebooks keep objects past the interpreter's end
  nb::register_exception_translator(translate);
  fetch_through_python();
  read_parquet_through_python();
  nb::class_<Job>(module, "Job").def(nb::init()).def("cancel", &Job::cancel).def("progress", &Job::progress);
  module.def("run_command", run_command);
  bind_service(module);
  bind_vectors(module);
  bind_model(module);
  bind_cluster(module);
}

}  // namespace topicsmith::python
