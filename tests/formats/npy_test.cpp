#include "topicsmith/formats/npy.h"

#include "support/files.h"

namespace topicsmith::test {
namespace {

using std::string_literals::operator""s;

std::string npy_file(const std::string& type, const std::string& shape, const std::string& cells,
                     const std::string& by_column = "False") {
  const std::string header = "{'descr': " + type + ", 'fortran_order': " + by_column + ", 'shape': " + shape + ", }\n";
  return "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header + cells;
}

std::vector<std::int8_t> npy_row(const std::string& file, std::size_t row = 0) {
  return read_npy(memory_source("v.npy", file), {}).vectors(row, 0).values;
}

TEST(Npy, ReadsEachTypeAndOrder) {
  const auto one_and_minus_two = testing::ElementsAre(64, -127);
  EXPECT_THAT(npy_row(npy_file("'<f2'", "(1, 2)", "\x00\x3c\x00\xc0"s)), one_and_minus_two);
  EXPECT_THAT(npy_row(npy_file("'>f2'", "(1, 2)", "\x02\x00\x84\x00"s)), one_and_minus_two);  // the first is subnormal
  EXPECT_THAT(npy_row(npy_file("'>f4'", "(1L, 2L)", "\x3f\x80\0\0\xc0\0\0\0"s)), one_and_minus_two);
  EXPECT_THAT(npy_row(npy_file("'>f8'", "(1, 2)", "\x7f\xd0\0\0\0\0\0\0\xff\xe0\0\0\0\0\0\0"s)), one_and_minus_two);
  EXPECT_THAT(npy_row(npy_file("'<i2'", "(1, 2)", "\x01\x00\xfe\xff"s)), one_and_minus_two);
  EXPECT_THAT(npy_row(npy_file("'|i1'", "(2, 2)", "\x09\x01\x09\xfe", "True"), 1), one_and_minus_two);
}

TEST(Npy, RefusesByName) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"0.1,0.2\n", "not a .npy file"},
      {"PK\3\4", "numpy.savez"},
      {"\x80\x04\x95", "a pickle"},
      {"\x93NUMPY\1", "cut short"},
      {"\x93NUMPY\2\0\xff\xff\xff\xff{}"s, "cut short"},
      {"\x93NUMPY\4\0\0\0\0\0"s, "version 4"},
      {npy_file("'|O'", "(1, 2)", ""), "pickled objects"},
      {npy_file("[('a', '<f4')]", "(1, 2)", ""), "named fields"},
      {npy_file("'<c8'", "(1, 2)", ""), "'<c8'"},
      {npy_file("'<f4'", "(2, 1, 1)", "12345678"), "3 dimensions"},
      {npy_file("'<f4'", "(-1, 2)", ""), "the size '-1'"},
      {npy_file("'<f4'", "(1, 0)", ""), "2 to 8,192"},
      {npy_file("'<f4'", "(1, 4611686018427387904)", ""), "2 to 8,192"},
      {npy_file("'<f4'", "(2305843009213693953, 2)", "12345678"), "and it holds 1"},
      {npy_file("'<f4'", "(1, 2)", "123456789"), "more follows"},
      {npy_file("'<f2'", "(1, 2)", "\x00\x3c\x00\x7c"s), "NaN or infinity"},
  };
  for (const auto& each : cases)
    EXPECT_THAT(message_of<InputError>([&] { npy_row(each.first); }), testing::HasSubstr(each.second));
}

}  // namespace
}  // namespace topicsmith::test
