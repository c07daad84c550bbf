#include "core/base/formats/table.h"
#include "core/base/text_encoding.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

TEST(Text, EveryEncodingBecomesUtf8) {
  using std::string_view_literals::operator""sv;
  EXPECT_EQ(decode_stored_text("\xEF\xBB\xBFné"), "né");
  EXPECT_EQ(decode_stored_text("n\xE9"), "né");
  EXPECT_EQ(decode_stored_text("\x80 \x84\x93 \x96 \x9F"), "€ „“ – Ÿ");
  EXPECT_EQ(decode_stored_text("\xFF\xFEn\0\xE9\0\x3C\xD8\xB5\xDF"sv), "né\U0001F3B5");
  EXPECT_EQ(decode_stored_text("\xFE\xFF\0n\x20\xAC"sv), "n€");
  EXPECT_EQ(decode_stored_text("\xFF\xFE\x3C\xD8\"\0\xB5\xDF\x3C\xD8"sv), "\uFFFD\"\uFFFD\uFFFD") << "broken pairs";
}

TEST(Text, AnInvalidNameOrMessageIsMarkedAndNotGuessedAt) {
  EXPECT_EQ(valid_utf8("né"), "né");
  EXPECT_EQ(valid_utf8("n\xE9 x"), "n\uFFFD x");
  EXPECT_EQ(valid_utf8("cut \xE2\x82"), "cut \uFFFD");
}

TEST(Text, OnlyWholeFiniteNumbersParse) {
  EXPECT_EQ(parse_number(" +1.5e1 "), 15);
  for (const char* bad : {"", "1.5m", "nan", "inf", "1e999", "+-1"}) EXPECT_FALSE(parse_number(bad)) << bad;
}

TEST(Table, ReadsTheSameHoweverItWasSaved) {
  const ScratchFolder folder;
  for (const char* text : {"a_x,b\n1.5,-2\n", "B;A X\r\n-2;1,5\r\n;\r\n", "My title\n\nnote\ta_x\tb\n\"x\ny\"\t1.5\t-2",
                           "\xEF\xBB\xBF\"a_x\", \"b\"\r\"1,5\", -2,,\r"}) {
    const Table table(folder.write("table.csv", text), {"a_x", "b"});
    ASSERT_EQ(table.row_count(), 1) << text;
    EXPECT_EQ(table.number(0, 0), 1.5) << text;
    EXPECT_EQ(table.number(0, 1), -2) << text;
  }
}

TEST(Table, SpacesMayGroupThousands) {
  const ScratchFolder folder;
  const Table table(folder.write("table.csv", "a;b\n20 000;-1\u202F234\u00A0567,5\n1 2;12 34 567\n"), {"a", "b"});
  EXPECT_EQ(table.number(0, 0), 20'000);
  EXPECT_EQ(table.number(0, 1), -1'234'567.5);
  for (const size_t column : {0, 1})
    EXPECT_THAT(refusal_of([&] { return table.number(1, column); }), HasSubstr("is not a number"));
}

TEST(Table, RefusalsGiveTheLineAndTheColumn) {
  const ScratchFolder folder;
  const auto refusal = [&](const char* text) {
    return refusal_of([&] { return Table(folder.write("table.csv", text), {"a", "b"}).number(0, 1); });
  };
  EXPECT_THAT(refusal("a,b\n\n1,two"), HasSubstr("table.csv: line 3, column b: \"two\" is not a number"));
  EXPECT_THAT(refusal("a,c\n1,2"), HasSubstr("lacks the column b"));
  EXPECT_THAT(refusal("a,b\n1,5,2,5"), HasSubstr("line 2 has 4 cells"));
  EXPECT_THAT(refusal("a,b\n1,\"1,250\""), HasSubstr("decimals or thousands"));
  EXPECT_THAT(refusal("a;b\n0,5;1.250"), HasSubstr("the point in \"1.250\" could mark decimals or thousands"));
  EXPECT_THAT(refusal("a,b\n1,2\n3,\"4\n5,6"), HasSubstr("line 3: a quote is never closed"));
}

}  // namespace
}  // namespace earshot
