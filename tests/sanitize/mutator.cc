#include "tests/sanitize/mutator.h"

#include <array>
#include <cmath>
#include <limits>

namespace sortie::testing {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

// Later versions of Protobuf overload it.
constexpr void (Reflection::*kSetString)(Message*, const FieldDescriptor*,
                                         std::string) const = &Reflection::SetString;

size_t Below(size_t count, std::mt19937& random) { return random() % count; }

template <class Number>
Number Changed(Number value, std::mt19937& random) {
  using Range = std::numeric_limits<Number>;
  if constexpr (std::is_floating_point_v<Number>) {
    const auto scale = static_cast<Number>(std::pow(10.0, static_cast<int>(Below(19, random)) - 9));
    const std::array<Number, 12> choices = {
        0,     1,         -value,       value * scale,       value + scale,     value / 2,
        scale, value * 2, Range::max(), Range::denorm_min(), Range::infinity(), Range::quiet_NaN()};
    return choices[Below(choices.size(), random)];
  } else {
    const auto small = static_cast<Number>(Below(10, random));
    const std::array<Number, 6> choices = {small,        small,        Number(value ^ 1),
                                           Range::max(), Range::min(), Number(random())};
    return choices[Below(choices.size(), random)];
  }
}

std::string ChangedText(const std::string& text, std::mt19937& random) {
  const std::array<std::string, 5> choices = {"", "a", "b", "</script>\"\n,|", text + text};
  return choices[Below(choices.size(), random)];
}

// `index` is -1 for a singular field, and the size for a new element.
void MutateValue(Message& message, const FieldDescriptor* field, int index, std::mt19937& random) {
  const Reflection& of = *message.GetReflection();
  const bool is_new = index >= 0 && index == of.FieldSize(message, field);
  const auto change = [&](auto get, auto set, auto get_at, auto set_at, auto add, auto changed) {
    using Value = decltype((of.*get)(message, field));
    if (index < 0) return (of.*set)(&message, field, changed((of.*get)(message, field), random));
    if (is_new) return (of.*add)(&message, field, changed(Value{}, random));
    (of.*set_at)(&message, field, index, changed((of.*get_at)(message, field, index), random));
  };
  const auto flipped = [](bool value, std::mt19937& /*random*/) { return !value; };
  const auto any_value = [&](int /*value*/, std::mt19937& /*random*/) {
    return static_cast<int>(Below(field->enum_type()->value_count() + 1, random));
  };
#define SORTIE_CHANGE(Type, changed)                                                     \
  change(&Reflection::Get##Type, &Reflection::Set##Type, &Reflection::GetRepeated##Type, \
         &Reflection::SetRepeated##Type, &Reflection::Add##Type, changed)
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32:
      return SORTIE_CHANGE(Int32, Changed<int32_t>);
    case FieldDescriptor::CPPTYPE_INT64:
      return SORTIE_CHANGE(Int64, Changed<int64_t>);
    case FieldDescriptor::CPPTYPE_UINT32:
      return SORTIE_CHANGE(UInt32, Changed<uint32_t>);
    case FieldDescriptor::CPPTYPE_UINT64:
      return SORTIE_CHANGE(UInt64, Changed<uint64_t>);
    case FieldDescriptor::CPPTYPE_FLOAT:
      return SORTIE_CHANGE(Float, Changed<float>);
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return SORTIE_CHANGE(Double, Changed<double>);
    case FieldDescriptor::CPPTYPE_BOOL:
      return SORTIE_CHANGE(Bool, flipped);
    case FieldDescriptor::CPPTYPE_ENUM:
      return SORTIE_CHANGE(EnumValue, any_value);
    case FieldDescriptor::CPPTYPE_STRING:
      return change(&Reflection::GetString, kSetString, &Reflection::GetRepeatedString,
                    &Reflection::SetRepeatedString, &Reflection::AddString, ChangedText);
    case FieldDescriptor::CPPTYPE_MESSAGE:
      return Mutate(index < 0 ? *of.MutableMessage(&message, field)
                    : is_new  ? *of.AddMessage(&message, field)
                              : *of.MutableRepeatedMessage(&message, field, index),
                    random);
  }
#undef SORTIE_CHANGE
}

}  // namespace

void Mutate(Message& message, std::mt19937& random) {
  const Reflection& of = *message.GetReflection();
  const int count = message.GetDescriptor()->field_count();
  if (count == 0) return;
  // Mostly what is there already, since a new field seldom makes sense by itself.
  std::vector<const FieldDescriptor*> present;
  of.ListFields(message, &present);
  const FieldDescriptor* field =
      present.empty() || Below(5, random) == 0
          ? message.GetDescriptor()->field(static_cast<int>(Below(count, random)))
          : present[Below(present.size(), random)];
  if (Below(30, random) == 0) return of.ClearField(&message, field);
  if (!field->is_repeated()) return MutateValue(message, field, -1, random);

  const int size = of.FieldSize(message, field);
  if (size == 0 || Below(8, random) == 0) return MutateValue(message, field, size, random);
  const auto index = static_cast<int>(Below(size, random));
  if (Below(8, random) != 0) return MutateValue(message, field, index, random);
  of.SwapElements(&message, field, index, size - 1);
  if (Below(2, random) == 0) of.RemoveLast(&message, field);
}

}  // namespace sortie::testing
