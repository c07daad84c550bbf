using System;
using System.Security.Cryptography;
using UnityEngine;

namespace Earshot.Runtime {
  /// <summary>The three files of a level's "game" export, as one asset that Unity includes in a built player.</summary>
  [PreferBinarySerialization]
  public sealed class AcousticLevelAsset : ScriptableObject {
    public const string BakeSuffix = ".bake", DesignSuffix = ".design.json", RenderSuffix = ".render";

    [SerializeField, HideInInspector] internal byte[] bake = Array.Empty<byte>();
    [SerializeField, HideInInspector] internal byte[] design = Array.Empty<byte>();
    [SerializeField, HideInInspector] internal byte[] render = Array.Empty<byte>();
    /// <summary>A hash of the files, by which a running level notices that they were imported again.</summary>
    [SerializeField, HideInInspector] internal string revision = "";

    /// <summary>
    /// Makes an asset from the files' contents, which must not change afterwards. `design` and `render` may be null.
    /// </summary>
    public static AcousticLevelAsset Create(string levelName, byte[] bake, byte[] design, byte[] render) {
      if (bake == null) throw new ArgumentNullException(nameof(bake));
      var asset = CreateInstance<AcousticLevelAsset>();
      asset.name = levelName;
      asset.bake = bake;
      asset.design = design ?? asset.design;
      asset.render = render ?? asset.render;
      using (var hash = SHA256.Create()) {
        foreach (byte[] file in new[] { asset.bake, asset.design, asset.render }) {
          asset.revision += Convert.ToBase64String(hash.ComputeHash(file));
        }
      }
      return asset;
    }
  }
}
