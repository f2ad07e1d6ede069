// Data sheets and missions as people type and save them.
#include <gmock/gmock.h>

#include "hosts/arena/mission_file.h"
#include "tests/support/saved_forms.h"
#include "tests/support/servers.h"

namespace sortie::arena {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr char kTypedSheet[] = R"({
  "hull": {"length_m": 4,
           "width_m": 3},
  "fixed_wing": {"stall_speed_mps": 50,
                 "max_g": 5},
  "weapons": [{"gun": {"muzzle_speed_mps": 800, "range_m": 500}},
              {"gun": {"muzzle_speed_mps": 700, "range_m": 400}}]
})";

constexpr char kTypedMission[] = R"({
  "version": 1,
  "flights": [{"name": "Hawk", "team": 1,
               "vehicle": "attacker",
               "count": 2,
               "airborne": {"position": [0, 0, 900]},
               "orders": [{"order": "strike", "position": [5000, 0]}]}]
})";

std::string Typed(const char* text, const std::string& from, const std::string& to) {
  EXPECT_THAT(text, HasSubstr(from));
  return absl::StrReplaceAll(text, {{from, to}});
}

// What sortie-check prints: the sheet with its defaults, or the fault.
std::string Checked(const std::string& bytes) {
  const testing::TempDir dir;
  const std::string path = dir.Write("sheet", bytes);
  const testing::Output output = testing::RunProgram("sortie-check", path);
  return output.out + absl::StrReplaceAll(output.err, {{path + ": ", ""}});
}

std::string MissionError(const std::string& bytes) {
  try {
    ParseMission(bytes, "m.json");
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "no error";
}

TEST(TypedSheet, IsTheSameHoweverItWasSaved) {
  for (const char* text : {kTypedSheet, "# A ball\nhull {\n  radius_m: 2\n}\n"}) {
    ASSERT_THAT(Checked(text), StartsWith("hull {"));
    for (const auto& [form, bytes] : testing::SavedForms(text))
      EXPECT_EQ(Checked(bytes), Checked(text)) << form;
  }
  EXPECT_THAT(Checked("# 90\xB0 in Latin-1\nhull { radius_m: 2 }"), StartsWith("hull {"));
  EXPECT_THAT(Checked(testing::Utf16("hull { radius_m: 2 } ship_class: 'j\xE4ger'")),
              HasSubstr("j\u00E4ger"));
}

TEST(TypedSheet, InAnotherEncodingIsToldToBeSavedAsUtf8) {
  const std::string utf16 = testing::Utf16(kTypedSheet);
  for (const std::string& bytes : {utf16.substr(2), utf16.substr(0, 41)})
    EXPECT_THAT(Checked(bytes), HasSubstr("save it as UTF-8"));
}

TEST(TypedSheet, AClassIsTheSameInAnyCase) {
  EXPECT_EQ(Checked("hull { radius_m: 2 } ship_class: 'Fighter'"), Checked("hull { radius_m: 2 }"));
  EXPECT_EQ(Checked("targeting { classes { name: 'BOMBER ' points: 3 } }"),
            Checked("targeting { classes { name: 'bomber' points: 3 } }"));
}

TEST(TypedSheet, ANullIsAKeyLeftOut) {
  for (const auto& [from, to] : {std::pair{"3}", R"(3, "height_m": null})"},
                                 {"5}", R"(5, "steering": null, "wheels": null})"},
                                 {"}}]", R"(}}], "ship_class": null, "senses": null)"}}) {
    EXPECT_EQ(Checked(Typed(kTypedSheet, from, to)), Checked(kTypedSheet)) << to;
  }
}

TEST(TypedSheet, ASlipIsNamedWithItsLine) {
  const std::array<const char*, 4> cases[] = {
      {"3}", "NaN}", "line 3: ", "NaN is no JSON value"},
      {"3}", "-Infinity}", "line 3: ", "-Infinity is no JSON value"},
      {"3}", R"("NaN"})", "line 3: ", "hull.width_m is nan"},
      {"3}", R"("3 m"})", "line 3: ", "width_m"},
      {"3}", "null}", "line 3: ", "hull.width_m is missing"},
      {"3}", R"(3, "length_m": 5})", "line 3: ", R"("length_m" twice)"},
      {"3}", R"(3, "lengthM": 5})", "line 3: ", R"("lengthM" twice)"},
      {"5}", R"(5}, "hull": {"height_m": 1})", "line 5: ", R"("hull" twice)"},
      {"3},", "3}, // m", "line 3: ", "JSON has no comments"},
      {"3},", "3}, # m", "line 3: ", "JSON has no comments"},
      {"{\n", "/* Mine */ {\n", "line 1: ", "JSON has no comments"},
      {"50,", "50", "line 5: ", "JSON"},
      {"5}", R"(5, "steering": "Stick"})", "line 5: ", "Stick"},
      {"5}", R"(5, "steering": 7})", "line 5: ", "use one of STEERING_STICK"},
      {"400", "-4", "line 7: ", "weapons[1].gun.range_m is -4"},
      {"400", "[]", "line 7: ", "range_m"},
      {"\n}", "\n", "line 7: ", "JSON"}};
  for (const auto& [from, to, line, cause] : cases) {
    EXPECT_THAT(Checked(Typed(kTypedSheet, from, to)),
                ::testing::AllOf(StartsWith(line), HasSubstr(cause)));
  }
  EXPECT_THAT(Checked("think_hz: 5\npreset: 'Ace'"), StartsWith("line 2: preset is \"Ace\"; use"));
}

TEST(TypedMission, IsTheSameHoweverItWasSaved) {
  for (const auto& [form, bytes] : testing::SavedForms(kTypedMission))
    EXPECT_EQ(ParseMission(bytes, "m.json").names.at(2), "Hawk 2") << form;
  const std::string accented = testing::Utf16(Typed(kTypedMission, "Hawk", "M\xF6we"));
  EXPECT_EQ(ParseMission(accented, "m.json").names.at(2), "M\u00F6we 2");
}

TEST(TypedMission, ANullIsAKeyLeftOut) {
  const Mission strike =
      ParseMission(Typed(kTypedMission, "0]}]", R"(0], "height_m": null, "target": null}])"), "m");
  EXPECT_FALSE(std::get<Strike>(strike.flights[0].orders.at(0).order.task).height_m);
  EXPECT_EQ(ParseMission(Typed(kTypedMission, "2,", R"(null, "parked": null,)"), "m").names.size(),
            1);
}

TEST(TypedMission, ASlipIsNamedWithItsLine) {
  const std::array<const char*, 4> cases[] = {
      {"2,", "NaN,", "(line 5)", "NaN is no JSON value"},
      {"2,", R"(2, "team": 2,)", "(line 5)", R"("team" twice)"},
      {"2,", "2, # two", "(line 5)", "a comment begins with //"},
      {"2,", "/* \"two\"\n */ 99,", "(line 5)", "flights[0].count: expected"},
      {"attacker", "Attacker", "(line 4)", "expected one of fighter, attacker"},
      {R"("attacker")", "\u201Cattacker\u201D", "(line 4)", "curly"},
      {R"("attacker")", "null", "(line 3)", R"("vehicle" is missing)"},
      {"900", "\nnull", "(line 7)", "position[2]: expected a number"}};
  for (const auto& [from, to, line, cause] : cases) {
    EXPECT_THAT(MissionError(Typed(kTypedMission, from, to)),
                ::testing::AllOf(HasSubstr(line), HasSubstr(cause)));
  }
  EXPECT_THAT(MissionError(std::string(100'000, '[')), HasSubstr("nested"));
}

}  // namespace
}  // namespace sortie::arena
