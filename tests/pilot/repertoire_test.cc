#include "proto/repertoire.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "pilot/engine/repertoires.h"
#include "pilot/families/wing/maneuvers/dogfight.h"
#include "proto/doctrine.h"
#include "proto/sheet_text.h"

namespace sortie::pilot {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr StateRow kMadeUpStates[] = {{"a", Skill::kEasy, StateRow::kFree},
                                      {"b", Skill::kHard, StateRow::kFree},
                                      {"c", Skill::kEasy, StateRow::kFree},
                                      {"d", Skill::kEasy, StateRow::kFree}};

v1::Doctrine Typed(const std::string& text) {
  v1::Doctrine doctrine;
  EXPECT_TRUE(ParseSheet(text, doctrine).ok()) << text;
  return doctrine;
}

std::string Ranked(const std::string& text) {
  std::string names;
  for (const uint8_t row : RankStates(Typed(text), kMadeUpStates)) names += kMadeUpStates[row].name;
  return names;
}

std::string FaultOf(const std::string& text) {
  v1::Doctrine doctrine = Typed(text);
  const auto fault = CompleteDoctrine(doctrine);
  return fault ? fault->message : "";
}

TEST(Repertoire, APresetHasTheStatesFromItsOwnDownAndThoseThatItsDoctrineRanks) {
  EXPECT_EQ(Ranked("preset: 'medium'"), "acd");
  EXPECT_EQ(Ranked("preset: 'hard'"), "abcd");
  EXPECT_EQ(Ranked("preset: 'ace' states { off: ['a', 'c'] }"), "bd");
  EXPECT_EQ(Ranked("preset: 'easy' states { order: 'b' }"), "abcd");
}

TEST(Repertoire, AStateIsMovedUpOnlyAsFarAsItsRankingTakes) {
  EXPECT_EQ(Ranked("preset: 'ace' states { order: ['d', 'b'] }"), "adbc");
  EXPECT_EQ(Ranked("preset: 'ace' states { order: ['a', 'd'] }"), "abcd");
  std::string whole = "abcd";
  do {
    std::string text = "preset: 'ace' states {";
    for (const char name : whole) text += std::string(" order: '") + name + "'";
    EXPECT_EQ(Ranked(text + "}"), whole);
  } while (std::ranges::next_permutation(whole).found);
}

TEST(Repertoire, AStateDoesNotOvertakeThoseThatAPilotCannotDoWithoutUnlessTheyAreRanked) {
  const auto from_cover_on = [](const std::string& text) {
    std::string names;
    for (const uint8_t row : RankStates(Typed(text), kStates))
      names += std::string(kStates[row].name) + " ";
    return names.substr(names.find("take_cover"));
  };
  EXPECT_THAT(
      from_cover_on("states { order: ['steer', 'attack'] }"),
      ::testing::StartsWith("take_cover intercept parked take_off return steer attack strike "));
  EXPECT_THAT(
      from_cover_on("states { order: ['steer', 'attack', 'return'] }"),
      ::testing::StartsWith("take_cover intercept parked take_off steer attack return strike "));
}

TEST(Repertoire, ANameThatCannotBeUsedIsRefusedWithTheCause) {
  EXPECT_THAT(FaultOf("states { off: 'atack' }"),
              HasSubstr("states.off[0] is \"atack\"; use one of retrace, "));
  EXPECT_THAT(FaultOf("states { off: ['evade', 'land'] }"),
              HasSubstr("off[1] is \"land\", which cannot be switched off"));
  EXPECT_THAT(FaultOf("states { order: ['hold', 'attack'] }"), HasSubstr("cannot be moved"));
  EXPECT_THAT(FaultOf("states { order: ['guard', 'attack', 'guard'] }"),
              HasSubstr("order[2] is \"guard\" again"));
  EXPECT_THAT(FaultOf("states { off: ['evade', 'evade'] }"),
              HasSubstr("off[1] is \"evade\" again"));
  EXPECT_THAT(FaultOf("states { off: 'attack' order: ['attack'] }"),
              HasSubstr("also in states.off"));
  EXPECT_THAT(FaultOf("states { order: 'steer' }"), HasSubstr("should come before"));
  EXPECT_THAT(FaultOf("airmanship { maneuvers: 'pursue' }"), HasSubstr("use one of"));
}

TEST(Repertoire, WithAllOffThatCanBeAPilotStillHasAStateThatAlwaysApplies) {
  v1::Doctrine doctrine;
  for (const StateRow& row : kStates) {
    if ((row.freedom & StateRow::kOptional) != 0) doctrine.mutable_states()->add_off(row.name);
  }
  ASSERT_FALSE(CompleteDoctrine(doctrine));
  const auto repertoire = Repertoires().Of(doctrine);
  EXPECT_STREQ(repertoire->ranked.back().name, "hold");
  EXPECT_TRUE(repertoire->overlays.empty());
}

v1::Doctrine Completed(const std::string& sheet) {
  v1::Doctrine doctrine = Typed(sheet);
  EXPECT_FALSE(CompleteDoctrine(doctrine)) << sheet;
  return doctrine;
}

TEST(SkillDial, RunsThroughThePresets) {
  for (const auto& [skill, preset] :
       {std::pair("0", "easy"), {"0.33333333", "medium"}, {"0.66666667", "hard"}, {"1", "ace"}}) {
    v1::Doctrine dialled = Completed(std::string("skill: ") + skill);
    dialled.clear_skill();
    dialled.set_preset(preset);
    EXPECT_EQ(dialled.DebugString(),
              Completed(std::string("preset: '") + preset + "'").DebugString());
  }
}

TEST(SkillDial, EachStepIsQuickerAndTruerAndCompletesTheSameTwice) {
  v1::Doctrine below = Completed("skill: 0");
  for (int step = 1; step <= 20; ++step) {
    const v1::Doctrine doctrine = Completed("skill: " + std::to_string(step / 20.0));
    EXPECT_LT(doctrine.alertness().reaction_s(), below.alertness().reaction_s());
    EXPECT_LT(doctrine.gunnery().aim_error_deg(), below.gunnery().aim_error_deg());
    EXPECT_GE(doctrine.airmanship().foresight_s(), below.airmanship().foresight_s());
    EXPECT_GE(doctrine.airmanship().maneuvers_size(), below.airmanship().maneuvers_size());
    below = doctrine;
    ASSERT_FALSE(CompleteDoctrine(below));
    EXPECT_EQ(below.DebugString(), doctrine.DebugString());
  }
}

TEST(SkillDial, YieldsToFieldsAndIsRefusedWithAPresetOrOutOfRange) {
  EXPECT_EQ(Completed("skill: 0.5 think_hz: 20").think_hz(), 20);
  EXPECT_THAT(FaultOf("skill: 0.5 preset: 'ace'"), HasSubstr("keep one of the two"));
  for (const std::string bad : {"1.1", "-0.1", "nan"})
    EXPECT_THAT(FaultOf("skill: " + bad), HasSubstr("use a value from 0 to 1"));
}

TEST(Repertoire, EachPresetHasItsManoeuvres) {
  std::vector<int> counts;
  for (const std::string& preset : PresetNames()) {
    v1::Doctrine doctrine = Typed("preset: '" + preset + "'");
    ASSERT_FALSE(CompleteDoctrine(doctrine));
    counts.push_back(doctrine.airmanship().maneuvers_size());
  }
  EXPECT_THAT(counts, ElementsAre(6, 15, 18, 19));
}

TEST(Repertoire, AnAircraftsManoeuvresAreListedInTheOrderOfTheirKinds) {
  const std::array kinds = {
#define SORTIE_MANEUVER(name, Class, from) wing::Class##Maneuver().traits().kind,
#include "proto/repertoire/wing_maneuvers.inc"
#undef SORTIE_MANEUVER
  };
  EXPECT_TRUE(std::ranges::is_sorted(kinds));
}

}  // namespace
}  // namespace sortie::pilot
