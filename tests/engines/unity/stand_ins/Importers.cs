using System;
using System.Collections.Generic;
using Object = UnityEngine.Object;

namespace UnityEditor.AssetImporters {
  public sealed class ScriptedImporterAttribute : Attribute {
    public ScriptedImporterAttribute(int version, string ext) {}
  }

  public abstract class ScriptedImporter : Object {
    public abstract void OnImportAsset(AssetImportContext ctx);
  }

  public sealed class AssetImportContext {
    public readonly List<string> dependencies = new List<string>();
    Object added;

    public string assetPath { get; set; }
    public Object mainObject { get; private set; }

    public void AddObjectToAsset(string identifier, Object obj) => added = obj;
    public void SetMainObject(Object obj) => mainObject = obj == added ? obj : null;
    public void DependsOnSourceAsset(string path) => dependencies.Add(path);
    public void LogImportWarning(string msg, Object obj = null) => UnityEngine.Debug.LogWarning(msg, obj);
  }
}
