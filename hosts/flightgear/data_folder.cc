#include "hosts/flightgear/data_folder.h"

#include <pugixml.hpp>
#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "hosts/flightgear/calls.h"
#include "hosts/flightgear/frame.h"
#include "hosts/flightgear/multiplayer.h"

namespace sortie::flightgear {
namespace {

namespace fs = std::filesystem;

void Add(pugi::xml_node parent, const char* name, const std::string& text) {
  parent.append_child(name).text() = text.c_str();
}

void Save(const pugi::xml_document& document, const fs::path& file) {
  std::error_code error;
  fs::create_directories(file.parent_path(), error);
  if (error || !document.save_file(file.c_str(), "  "))
    throw std::runtime_error("cannot write " + file.string() + "; name another folder with --data");
}

void WriteProtocol(const fs::path& file, const char* direction, std::span<const Column> columns) {
  pugi::xml_document document;
  pugi::xml_node protocol =
      document.append_child("PropertyList").append_child("generic").append_child(direction);
  Add(protocol, "line_separator", "newline");
  Add(protocol, "var_separator", "tab");
  for (const Column& column : columns) {
    const pugi::xml_node chunk = protocol.append_child("chunk");
    Add(chunk, "node", column.property);
    Add(chunk, "type", std::array{"double", "bool", "string"}[column.type]);
    Add(chunk, "format", std::array{"%.9f", "%d", "%s"}[column.type]);
  }
  Save(document, file);
}

void WriteCockpit(const fs::path& file) {
  pugi::xml_document document;
  document.load_string(kCockpitXml);
  pugi::xml_node menu = document.select_node("//menu").node();
  for (const auto& [word, label] : kCallNames) {
    pugi::xml_node item = menu.append_child("item");
    Add(item, "label", label);
    const pugi::xml_node name = item.append_child("binding");
    Add(name, "command", "property-assign");
    Add(name, "property", "/sortie/call");
    Add(name, "value", word);
    const pugi::xml_node count = item.append_child("binding");
    Add(count, "command", "property-adjust");
    Add(count, "property", "/sortie/calls");
    Add(count, "step", "1");
  }
  Save(document, file);
}

}  // namespace

void WriteDataFolder(const fs::path& folder, const Models& models) {
  WriteProtocol(folder / "Protocol/sortie-frames.xml", "output", FrameColumns());
  WriteProtocol(folder / "Protocol/sortie-controls.xml", "input", ControlColumns());
  WriteProtocol(folder / "Protocol/sortie-messages.xml", "input",
                std::array{Column{"/sim/messages/ai-plane", Column::kText}});
  WriteCockpit(folder / "cockpit.xml");
  for (size_t look = 0; look < models.size(); ++look) {
    pugi::xml_document document;
    document.load_string(kEffectsXml);
    pugi::xml_node model = document.document_element().prepend_child("model");
    Add(model, "path", models[look]);
    // An aircraft's model is measured from its nose.
    if (static_cast<Look>(look) != Look::kVehicle) Add(model.append_child("offsets"), "x-m", "-3");
    if (models[look].find("Spitfire") == std::string::npos)
      document.document_element().remove_child("animation");
    Save(document, folder / "AI" / ModelOf(static_cast<Look>(look)));
  }
}

std::vector<std::string> FlightGearFlags(const fs::path& folder, const Ports& ports) {
  // The rates are limits. It reads and writes once in each frame.
  const auto in = [&](Ports::Offset offset, const char* name) {
    return absl::StrCat("--generic=socket,in,240,", ports.flightgear, ",", ports.frames + offset,
                        ",udp,sortie-", name);
  };
  return {"--data=" + folder.string(), "--config=" + (folder / "cockpit.xml").string(),
          in(Ports::kControls, "controls"), in(Ports::kMessages, "messages"),
          absl::StrCat("--generic=socket,out,240,", ports.bridge, ",", ports.frames,
                       ",udp,sortie-frames"),
          // It will not listen unless it has somewhere to send.
          absl::StrCat("--multiplay=out,1,", ports.bridge, ",", ports.frames),
          absl::StrCat("--multiplay=in,60,", ports.flightgear, ",",
                       ports.frames + Ports::kMultiplayer)};
}

}  // namespace sortie::flightgear
