#pragma once

#include <assimp/BaseImporter.h>

#include <string>

namespace sortie::arena {

// Gives Assimp the vertices and faces of an OBJ text. Assimp's own reader skips a vertex that is
// indented or mistyped, or has a number like ".5", and every later face joins the wrong corners.
class ObjImporter final : public Assimp::BaseImporter {
 public:
  static constexpr const char* kExtension = "obj_faces";

  // It keeps the reference.
  explicit ObjImporter(const std::string& text) : text_(text) {}

  bool CanRead(const std::string& file, Assimp::IOSystem* files, bool by_content) const override;
  const aiImporterDesc* GetInfo() const override;

 private:
  void InternReadFile(const std::string& file, aiScene* scene, Assimp::IOSystem* files) override;

  const std::string& text_;
};

}  // namespace sortie::arena
