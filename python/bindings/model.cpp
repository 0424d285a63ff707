#include "bindings.h"
#include "topicsmith/model/matrix_model.h"
#include "topicsmith/store/packed.h"
#include "topicsmith/workspace/config.h"

namespace topicsmith::python {
namespace {

using nb::literals::operator""_a;

Model fit(Job& job, const Csr& csr, const std::string& settings, const Model* earlier, std::optional<int> threads,
          const nb::dict& given) {
  const SparseMatrix counts = sparse_matrix(csr);
  TrainSettings training = parse_settings(settings);
  training.own_term = attachments_of(given).regularizer;
  return released(threads, [&] { return fit_matrix(counts, std::get<3>(csr), training, earlier, job.context()); });
}

auto transform(const Model& model, Job& job, const Csr& csr, std::optional<int> threads) {
  const SparseMatrix counts = sparse_matrix(csr);
  const MatrixFit found =
      released(threads, [&] { return transform_matrix(model, counts, std::get<3>(csr), job.context()); });
  return std::pair(as_array<float>(found.theta), found.log_likelihood);
}

}  // namespace

void bind_model(nb::module_& module) {
  nb::class_<Model>(module, "Model")
      .def("__getstate__", [](const Model& model) { return bytes_of(packed(model)); })
      .def("__setstate__",
           [](Model& model, const nb::bytes& state) { new (&model) Model(unpack_model(view_of(state))); })
      .def("components",
           [](const Model& model, std::size_t features) { return as_array<float>(matrix_components(model, features)); })
      .def("transform", transform, "job"_a, "counts"_a, "threads"_a.none());
  module.def("fit_matrix", fit, "job"_a, "counts"_a, "settings"_a, "earlier"_a.none(), "threads"_a.none(),
             "attachments"_a);
}

}  // namespace topicsmith::python
