using System.IO;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Sortie {

// Makes a TextAsset of a .txtpb file, as Unity does of .txt and .json.
[ScriptedImporter(1, "txtpb")]
sealed class SheetImporter : ScriptedImporter {
  public override void OnImportAsset(AssetImportContext context) {
    var sheet = new TextAsset(File.ReadAllText(context.assetPath));
    context.AddObjectToAsset("sheet", sheet);
    context.SetMainObject(sheet);
  }
}

}  // namespace Sortie
