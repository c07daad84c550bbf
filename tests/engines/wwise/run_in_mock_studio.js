// usage: node run_in_mock_studio.js STEP...
//
// Runs exported scripts in a mock of FMOD Studio's scripting API, written from FMOD's reference. A step is an export's
// folder, or JavaScript after "edit:" that stands for a designer's work. Prints the project after each step.
"use strict";

const fs = require("fs");
const path = require("path");
const vm = require("vm");

const effectProperties = {
  MixerBusFader: {},
  GainEffect: { gain: 0 },
  LowpassSimpleEffect: { cutoff: 5000 },
  HighpassSimpleEffect: { cutoff: 1000 },
  MixerSend: { level: -80, mixerReturn: null },
  SpatialiserEffect: { distanceRolloffType: 0 },
  CompressorEffect: { ratio: 2 },
  ConvolutionReverbEffect: {
    wetLevel: 0,
    dryLevel: 0,
    referenceableData: null,
    setIRFromFilePath(file) {
      this.referenceableData = make("DataFile", { bytes: fs.statSync(file).size });
    },
  },
};

let objects = [];
let lastId = 0;

// Objects are sealed, so that the script fails if it sets a property that Studio does not have.
function make(entity, properties, holder) {
  const object = Object.defineProperty({ id: `{${++lastId}}`, entity, ...properties }, "holder", { value: holder });
  objects.push(Object.seal(object));
  holder?.push(object);
  return object;
}

function makeAutomator(owner, property) {
  if (typeof owner[property] !== "number") throw new Error(`${owner.entity} has no property ${property}`);
  const addAutomationPoint = function (position, value) {
    if (position < this.parameter.minimum || position > this.parameter.maximum) throw new Error("outside the range");
    make("AutomationPoint", { position, value: Math.fround(value), curveShape: 0 }, this.automationPoints);
  };
  return make("Automator", {
    nameOfPropertyBeingAutomated: property,
    automationCurves: [],
    addAutomationCurve(parameter) {
      const properties = { automator: this, parameter, automationPoints: [], addAutomationPoint };
      return make("AutomationCurve", properties, this.automationCurves);
    },
  }, owner.automators);
}

function automatable() {
  return { automators: [], modulators: [], addAutomator(property) { return makeAutomator(this, property); } };
}

function makeBus(entity) {
  const effects = [];
  const effectChain = {
    effects,
    addEffect(type) {
      if (!effectProperties[type]) throw new Error(`there is no effect ${type}`);
      return make(type, { ...automatable(), ...effectProperties[type] }, effects);
    },
    relationships: {
      effects: {
        remove: (effect) => effects.splice(effects.indexOf(effect), 1),
        insert: (place, effect) => effects.splice(place, 0, effect),
      },
    },
  };
  effectChain.addEffect("MixerBusFader");
  return make(entity, { ...automatable(), name: "", note: undefined, volume: 0, pitch: 0, output: null, effectChain });
}

const instances = (entity) => objects.filter((object) => object.entity === entity);
const workspace = {
  mixer: { masterBus: makeBus("MixerMaster") },
  addGameParameter({ name, min, max }) {
    const parameter = make("GameParameter", { presetName: name, minimum: min, maximum: max, initialValue: min });
    return make("ParameterPreset", { name, note: undefined, parameter });
  },
  addEvent(name) {
    const parameters = [];
    return make("Event", {
      name,
      note: undefined,
      masterTrack: { mixerGroup: makeBus("EventMixerMaster") },
      getParameterPresets: () => parameters,
      addGameParameter: (preset) => parameters.push(preset.parameter),
    });
  },
};
const project = {
  filePath: "/game/game.fspro",
  workspace,
  model: new Proxy({}, { get: (_, entity) => ({ findInstances: () => instances(entity) }) }),
  parameterType: { User: 0 },
  distanceRolloffType: { LinearSquared: 0, Linear: 1, Inverse: 2, InverseTapered: 3, Custom: 4 },
  create: makeBus,
  deleteObject(object) {
    object.holder?.splice(object.holder.indexOf(object), 1);
    objects = objects.filter((other) => other !== object);
  },
};

function describeAutomatable(object) {
  const curves = object.automators.flatMap((automator) => automator.automationCurves.map((curve) => ({
    property: automator.nameOfPropertyBeingAutomated,
    parameter: curve.parameter.presetName,
    points: curve.automationPoints.map((point) => [point.position, point.value]),
  })));
  const plain = Object.entries(object).filter(([, value]) => ["number", "string"].includes(typeof value));
  return {
    ...Object.fromEntries(plain),
    curves,
    to: object.mixerReturn?.name,
    response: object.referenceableData,
    effects: object.effectChain?.effects.map(describeAutomatable),
  };
}

function describeProject() {
  const byName = (entity, describe) => Object.fromEntries(instances(entity).map((one) => [one.name, describe(one)]));
  return {
    count: objects.length,
    parameters: byName("ParameterPreset", (preset) => preset.parameter),
    returns: byName("MixerReturn", describeAutomatable),
    events: byName("Event", (event) => ({ ...describeAutomatable(event.masterTrack.mixerGroup), note: event.note })),
  };
}

function run(step) {
  const seen = {};
  const studio = {
    project,
    menu: { addMenuItem: (item) => Object.assign(seen, { menu: item.name, execute: item.execute }) },
    system: {
      getText: () => step,
      getFile: (file) => ({ exists: () => fs.existsSync(file) }),
      message: (message) => Object.assign(seen, { message }),
    },
  };
  if (step.startsWith("edit:")) {
    const named = (name) => objects.find((object) => object.name === name);
    vm.runInNewContext(step.slice("edit:".length), { studio, named });
  } else {
    vm.runInNewContext(fs.readFileSync(path.join(step, "earshot_fmod.js"), "utf8"), { studio });
    seen.execute();
  }
  return JSON.parse(JSON.stringify({ ...seen, project: describeProject() }));
}

console.log(JSON.stringify(process.argv.slice(2).map(run)));
