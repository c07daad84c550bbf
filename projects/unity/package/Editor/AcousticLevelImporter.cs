using System.IO;
using UnityEditor.AssetImporters;

namespace Earshot.Runtime {
  /// <summary>Imports NAME.bake, with NAME.design.json and NAME.render beside it, as one level asset.</summary>
  [ScriptedImporter(1, "bake")]
  public sealed class AcousticLevelImporter : ScriptedImporter {
    public override void OnImportAsset(AssetImportContext context) {
      string stem = Path.ChangeExtension(context.assetPath, null);
      byte[] design = ReadSibling(context, stem + AcousticLevelAsset.DesignSuffix, "the default tuning");
      byte[] render = ReadSibling(context, stem + AcousticLevelAsset.RenderSuffix,
                                  "generated reverbs, and has no filters for headphones");
      byte[] bake = File.ReadAllBytes(context.assetPath);
      AcousticLevelAsset asset = AcousticLevelAsset.Create(Path.GetFileName(stem), bake, design, render);
      context.AddObjectToAsset("level", asset);
      context.SetMainObject(asset);
    }

    static byte[] ReadSibling(AssetImportContext context, string path, string replacement) {
      // The dependency also covers a missing file, so that the level is imported again when the file appears.
      context.DependsOnSourceAsset(path);
      if (File.Exists(path)) return File.ReadAllBytes(path);
      context.LogImportWarning($"{path} is missing, so the level uses {replacement}. The \"game\" export writes it.");
      return null;
    }
  }
}
