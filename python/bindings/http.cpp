#include <nanobind/stl/map.h>

#include "bindings.h"
#include "topicsmith/encoder/hub_http.h"

namespace topicsmith::python {
namespace {

HttpAnswer python_request(const HttpRequest& request, HttpSink on_body, const Context& context) {
  context.check();
  const nb::gil_scoped_acquire acquire;
  HttpAnswer answer;
  try {
    const nb::object pieces =
        nb::module_::import_("topicsmith._http")
            .attr("request")(request.url, request.is_head, request.headers, request.timeout, request.certificates);
    for (const nb::handle piece : pieces) {
      context.check();
      if (nb::isinstance<nb::bytes>(piece)) {
        on_body(answer, view_of(nb::borrow<nb::bytes>(piece)));
      } else {
        std::tie(answer.status, answer.headers) = nb::cast<std::pair<int, HttpHeaders>>(piece);
      }
    }
  } catch (const nb::python_error& error) {
    throw NetworkError(nb::str(error.value()).c_str());
  }
  return answer;
}

}  // namespace

void fetch_through_python() { http_client() = python_request; }

}  // namespace topicsmith::python
