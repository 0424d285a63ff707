#include "refusal.h"

namespace topicsmith::server {

Front front_of(const Request& request) {
  return request.header("topicsmith-spelling") == "marks" ? Front::kPage : Front::kServer;
}

Response answer_or_refuse(Front front, FunctionRef<Response()> answer) {
  const auto refusal = [front](int status, const std::exception& error) {
    return Response::error(status, spell_options(error.what(), speller_of(front)));
  };
  try {
    return answer();
  } catch (const Refusal& error) {
    return refusal(error.status, error);
  } catch (const UsageError& error) {
    return refusal(400, error);
  } catch (const Cancelled&) {
    return Response::error(503, "it was cancelled, or ran out of time");
  } catch (const Error& error) {
    return refusal(422, error);
  } catch (const std::exception& error) {
    return refusal(500, error);
  }
}

}  // namespace topicsmith::server
