#pragma once

#include <memory>

#include "topicsmith/formats/streams/source.h"
#include "topicsmith/formats/tables/row.h"

// WhatsApp's "Export chat". A message opens with "21/03/2024, 09:00 - Ann: " on Android and with
// "[21/03/2024, 09:00:00] Ann: " on iOS, where the date and time are written as the phone's locale has them.
namespace topicsmith {

bool is_whatsapp(std::string_view start);

/// What the app wrote itself gives a row with no text.
std::unique_ptr<Stream<Row>> read_whatsapp(const Source& file, Reading& reading);

}  // namespace topicsmith
