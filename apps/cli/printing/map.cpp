#include "printing.h"
#include "printing/tidy_csv.h"

namespace topicsmith::cli {

void print_map(Console& console, const PlacedDocuments& map) {
  console.write(csv_with("id x y topic topic_name").text());
  const std::vector<std::string> notes = map.documents.for_each([&](const PlacedDocument& document) {
    CsvText csv;
    csv.inert_cell(document.id);
    add_numbers(csv, {document.x, document.y});
    csv.inert_cell(document.topic);
    csv.inert_cell(document.topic_name);
    csv.end_row();
    console.write(csv.text());
  });
  console.notes(notes);
}

}  // namespace topicsmith::cli
