// A mock of the WAAPI functions that Earshot calls, written from Audiokinetic's reference. It keeps a tree of objects.
"use strict";

const defaults = {
  GameParameter: { "@Min": 0, "@Max": 100, "@InitialValue": 50 },
  AuxBus: { "@BusVolume": 0 },
  Attenuation: { "@RadiusMax": 100 },
};
const typesWithUniqueNames = ["GameParameter", "AuxBus", "Attenuation"];
const ownKeys = ["object", "type", "name", "children", "import", "classId"];

class Refusal extends Error {
  constructor(uri, message) {
    super(message);
    this.uri = uri;
  }
}

// Wwise keeps a curve's numbers with less precision than JSON has.
function stored(points) {
  const rounded = (number) => Number(Math.fround(number).toFixed(5));
  const kept = points.map(({ x, y, shape }) => ({ x: rounded(x), y: rounded(y), shape }));
  if (kept.some((point, place) => place > 0 && point.x <= kept[place - 1].x)) {
    throw new Refusal("ak.wwise.invalid_arguments", "the points of a curve must rise in x");
  }
  return kept;
}

class MockWwise {
  constructor(year) {
    this.year = year;
    this.objects = new Map();
    this.lastId = 0;
    this.openGroups = 0;
    this.undoSteps = [];
    this.root = { name: "", children: [] };
    const [buses, mainBus, containers] = year < 2025
      ? ["Master-Mixer Hierarchy", "Master Audio Bus", "Actor-Mixer Hierarchy"]
      : ["Busses", "Main Audio Bus", "Containers"];
    for (const top of ["Game Parameters", "Attenuations", containers, buses]) {
      const unit = this.add(this.add(this.root, "Folder", top), "WorkUnit", "Default Work Unit");
      if (top === buses) this.add(unit, "Bus", mainBus);
    }
  }

  make(type, name) {
    if (type === (this.year < 2025 ? "PropertyContainer" : "ActorMixer")) {
      throw new Refusal("ak.wwise.invalid_arguments", `unknown type ${type}`);
    }
    const id = `{00000000-0000-0000-0000-${String(++this.lastId).padStart(12, "0")}}`;
    const object = { id, type, name, notes: "", children: [], curves: {}, ...defaults[type] };
    this.objects.set(id, object);
    return object;
  }

  add(parent, type, name) {
    const object = Object.assign(this.make(type, name), { parent });
    parent.children.push(object);
    return object;
  }

  pathOf(object) {
    return object.parent ? `${this.pathOf(object.parent)}\\${object.name}` : "";
  }

  resolve(idOrPath) {
    const found = this.objects.get(idOrPath) ?? [...this.objects.values()].find((one) => this.pathOf(one) === idOrPath);
    if (!found) throw new Refusal("ak.wwise.query.unknown_object", `${idOrPath} is not found`);
    return found;
  }

  noteChange(name) {
    if (this.openGroups === 0) this.undoSteps.push(name);
  }

  importResponse(effect, { audioFileBase64 }) {
    const [name, data] = (audioFileBase64 ?? "|").split("|");
    const wav = Buffer.from(data, "base64");
    if (wav.length < 44 || wav.readUInt16LE(20) !== 1 || ![16, 24].includes(wav.readUInt16LE(34))) {
      throw new Refusal("ak.wwise.invalid_arguments", "a response must be a WAV file of 16-bit or 24-bit integers");
    }
    effect.response = { name, bytes: wav.length };
  }

  fill(object, spec, modes) {
    const owned = (item) => this.fill(Object.assign(this.make(item.type, item.name), { owner: object }), item, modes);
    for (const [key, value] of Object.entries(spec).filter(([key]) => !ownKeys.includes(key))) {
      if (key === "@Curve") object[key] = { points: stored(value.points) };
      else if (key === "@Effect") object[key] = owned({ ...value, name: `${value.name} (Custom)` });
      else if (key === "@ControlInput" || key === "@Attenuation") object[key] = this.resolve(value);
      else if (!Array.isArray(value)) object[key] = value;
      else object[key] = [...(modes.listMode === "replaceAll" ? [] : object[key] ?? []), ...value.map(owned)];
    }
    if (spec.import) this.importResponse(object, spec.import.files[0]);
    for (const child of spec.children ?? []) {
      const rivals = typesWithUniqueNames.includes(child.type) ? [...this.objects.values()] : object.children;
      const same = rivals.find((other) => other.type === child.type && other.name === child.name);
      if (same && (modes.onNameConflict !== "merge" || same.parent !== object)) {
        throw new Refusal("ak.wwise.invalid_arguments", `the name ${child.name} is in use`);
      }
      this.fill(same ?? this.add(object, child.type, child.name), child, modes);
    }
    return object;
  }

  field(object, key) {
    const brief = (value) => (value?.id ? { id: value.id, name: value.name } : value);
    if (key === "path") return this.pathOf(object);
    return Array.isArray(object[key]) ? object[key].map(brief) : brief(object[key]);
  }

  describe(object) {
    const { parent, owner, children, ...rest } = object;
    const inner = (value, key) => {
      if (Array.isArray(value)) return value.map((item) => this.describe(item));
      return key === "@Effect" ? this.describe(value) : this.field(object, key);
    };
    return Object.fromEntries(Object.entries(rest).map(([key, value]) => [key, inner(value, key)]));
  }

  // Returns the objects of the tree by their paths, each with its RTPCs and effects.
  dump() {
    const inTree = [...this.objects.values()].filter((object) => object.parent);
    const objects = Object.fromEntries(inTree.map((object) => [this.pathOf(object), this.describe(object)]));
    return { objects, undo_steps: this.undoSteps, open_groups: this.openGroups };
  }
}

// The functions, by their URIs after "ak.wwise.core.".
const functions = {
  "getInfo": (wwise) => ({ displayName: "Wwise", version: { year: wwise.year, major: 1 } }),
  "undo.beginGroup": (wwise) => void ++wwise.openGroups,
  "undo.endGroup": (wwise, { displayName }) => {
    --wwise.openGroups;
    wwise.noteChange(displayName);
  },
  "object.get": (wwise, { waql }, options) => {
    const [, id, type, name] = /^\$ (?:"(.*)"|from type (\w+) where name = "(\w+)")$/.exec(waql) ?? [];
    if (!id && !type) throw new Refusal("ak.wwise.query.invalid_query", waql);
    const matches = (object) => object.type === type && object.name === name;
    const found = id ? [wwise.resolve(id)] : [...wwise.objects.values()].filter(matches);
    const fields = (object) => Object.fromEntries(options.return.map((key) => [key, wwise.field(object, key)]));
    return { return: found.map(fields) };
  },
  "object.set": (wwise, { objects, ...modes }) => {
    wwise.noteChange("set");
    for (const spec of objects) wwise.fill(wwise.resolve(spec.object), spec, modes);
  },
  "object.delete": (wwise, { object: id }) => {
    wwise.noteChange("delete");
    const object = wwise.resolve(id);
    const holder = object.owner ?? object.parent;
    for (const key of ["children", "@RTPC", "@Effects"]) holder[key] &&= holder[key].filter((one) => one !== object);
    wwise.objects.delete(object.id);
  },
  "object.move": (wwise, { object: id, parent }) => {
    wwise.noteChange("move");
    const object = wwise.resolve(id);
    object.parent.children = object.parent.children.filter((child) => child !== object);
    object.parent = wwise.resolve(parent);
    object.parent.children.push(object);
  },
  "object.setAttenuationCurve": (wwise, { object, curveType, use, points }) => {
    wwise.noteChange("curve");
    wwise.resolve(object).curves[curveType] = { curveType, use, points: stored(points) };
  },
  "object.getAttenuationCurve": (wwise, { object, curveType }) =>
    wwise.resolve(object).curves[curveType] ?? { curveType, use: "UseProject", points: [] },
};

module.exports = { MockWwise, Refusal, functions };
