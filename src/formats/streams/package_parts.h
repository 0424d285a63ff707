#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "topicsmith/formats/streams/zip_package.h"

// What the formats of Office, OpenDocument and EPUB share above the zip.
namespace topicsmith {

enum class PackageKind : std::uint8_t {
  kNone,  // no zip, a damaged one, or one of ordinary files
  kWord,
  kPowerPoint,
  kExcel,
  kOpenText,
  kOpenSlides,
  kOpenSheet,
  kEpub,
  kOther,  // such as a drawing
};

/// Such a file is never taken for an archive, or for Office's old format, even if it is damaged or locked.
bool is_named_as_package(const Source& file);

/// By its members, whatever its name.
PackageKind package_kind(const ZipPackage& package);
/// For sniffers. `start` is the file's first bytes; only a zip is opened.
PackageKind package_kind(const Source& file, std::string_view start);

/// The member that an address in the member `from` means.
std::string resolve_member(std::string_view from, std::string_view address);

/// The members that a part of an Office file refers to.
class Relationships {
 public:
  /// The part "" is the file itself, whose "officeDocument" is the main part.
  Relationships(const ZipPackage& package, std::string_view part);

  /// Each is empty if there is none. A type is the last word of its address, such as "sharedStrings".
  [[nodiscard]] std::string by_id(std::string_view id) const;
  [[nodiscard]] std::string by_type(std::string_view type) const;

 private:
  std::map<std::string, std::string, std::less<>> by_id_;
  std::map<std::string, std::string, std::less<>> by_type_;
};

/// The content.xml of an OpenDocument file. Throws if it has a password.
Source open_document_content(const ZipPackage& package);

}  // namespace topicsmith
