// Written by Earshot's export. Put this file and the folder reverbs-normalised into the Scripts folder of an FMOD
// Studio project, choose Scripts > Reload, and then Scripts > Earshot.
//
// The script records in the note of each return and event what it has made there. When it runs again, it leaves alone
// whatever someone has changed or deleted since.
(function () {
  "use strict";

  var design = EARSHOT_DESIGN;
  var recordStart = "Earshot record: ";
  var project = studio.project;
  var report;

  function find(items, matches) {
    return (items || []).filter(matches)[0];
  }

  function withId(items, id) {
    return find(items, function (item) { return item.id === id; });
  }

  function isRecordLine(line) {
    return line.indexOf(recordStart) === 0;
  }

  // Returns undefined if the object has no record, or one that cannot be read.
  function readRecord(object) {
    var line = find((object.note || "").split("\n"), isRecordLine);
    try {
      return line && JSON.parse(line.slice(recordStart.length));
    } catch (damaged) {
      return undefined;
    }
  }

  function writeRecord(object, record) {
    var lines = object.note ? object.note.split("\n") : [];
    var others = lines.filter(function (line) { return !isRecordLine(line); });
    var note = others.concat(recordStart + JSON.stringify(record)).join("\n");
    if (note !== object.note) object.note = note;
  }

  // Finds an object by its name, wherever it has been moved. One with a record is preferred.
  function named(entity, name) {
    var all = project.model[entity].findInstances().filter(function (object) { return object.name === name; });
    return find(all, readRecord) || all[0];
  }

  function fingerprint(value) {
    var text = JSON.stringify(value);
    var hash = 0;
    for (var at = 0; at < text.length; ++at) hash = (hash * 131 + text.charCodeAt(at)) % 4294967291;
    return hash;
  }

  function curveFingerprint(curve) {
    // Studio may store fewer digits than it is given.
    var rounded = function (number) { return Number(Number(number).toPrecision(4)); };
    var points = curve.automationPoints.slice().sort(function (a, b) { return a.position - b.position; });
    return fingerprint(points.map(function (point) {
      return [rounded(point.position), rounded(point.value), point.curveShape];
    }));
  }

  // Finds or creates an object, and calls update(object, record). An object that someone else made is left alone.
  function apply(entity, name, create, update) {
    var object = named(entity, name);
    var record = object ? readRecord(object) : {};
    if (!record) {
      report.kept.push(name);
      return;
    }
    if (!object) {
      object = create();
      report.created += 1;
    }
    try {
      update(object, record);
    } finally {
      writeRecord(object, record);
    }
  }

  function applyParameter(wanted) {
    if (named("ParameterPreset", wanted.name)) return;
    project.workspace.addGameParameter({
      name: wanted.name, type: project.parameterType.User, min: wanted.minimum, max: wanted.maximum
    });
    named("ParameterPreset", wanted.name).parameter.initialValue = wanted.initial;
    report.created += 1;
  }

  function responseId(effect) {
    return effect.referenceableData ? effect.referenceableData.id : "";
  }

  function applyReturn(wanted, folder) {
    var create = function () {
      var bus = project.create("MixerReturn");
      bus.name = wanted.name;
      bus.output = project.workspace.mixer.masterBus;
      return bus;
    };
    apply("MixerReturn", wanted.name, create, function (bus, record) {
      var effect = withId(bus.effectChain.effects, record.effect);
      if (!record.effect) {
        effect = bus.effectChain.addEffect("ConvolutionReverbEffect");
        effect.dryLevel = -80;
        record.effect = effect.id;
        record.data = responseId(effect);
        record.gain_db = effect.wetLevel;
      }
      if (!effect || responseId(effect) !== record.data) {
        report.kept.push(wanted.name + ": reverb");
      } else if (record.response !== wanted.fingerprint || record.gain_db !== wanted.gain_db) {
        effect.setIRFromFilePath(folder + "/" + wanted.response);
        // The wet level makes up for the response's normalisation, and keeps a designer's trim.
        effect.wetLevel += wanted.gain_db - record.gain_db;
        if (record.response) report.updated.push(wanted.name + ": reverb");
        record.data = responseId(effect);
        record.response = wanted.fingerprint;
        record.gain_db = wanted.gain_db;
      }
    });
  }

  // Adds the effects that have never been made, each in front of the next of Earshot's effects.
  function addEffects(chain, wantedEffects, ids) {
    wantedEffects.forEach(function (wanted, place) {
      if (ids[wanted.key]) return;
      var effect = chain.addEffect(wanted.type);
      ids[wanted.key] = effect.id;
      if (wanted.cutoff) effect.cutoff = wanted.cutoff;
      if (wanted.type === "MixerSend") effect.mixerReturn = named("MixerReturn", wanted.key);
      if (wanted.type === "SpatialiserEffect") {
        // Earshot's levels include the distance attenuation. Studio shows a custom roll-off as "Off".
        effect.distanceRolloffType = project.distanceRolloffType.Custom;
      }
      var later = wantedEffects.slice(place + 1);
      var next = find(later, function (other) { return withId(chain.effects, ids[other.key]); });
      if (!next) return;
      chain.relationships.effects.remove(effect);
      var present = chain.effects.map(function (other) { return other.id; });
      chain.relationships.effects.insert(present.indexOf(ids[next.key]), effect);
    });
  }

  function findCurve(bus, id) {
    var found;
    [bus].concat(bus.effectChain.effects).forEach(function (owner) {
      owner.automators.forEach(function (automator) { found = found || withId(automator.automationCurves, id); });
    });
    return found;
  }

  function addCurve(event, owner, wanted) {
    var preset = named("ParameterPreset", wanted.parameter);
    if (!withId(event.getParameterPresets(), preset.parameter.id)) event.addGameParameter(preset);
    var automator = find(owner.automators, function (one) {
      return one.nameOfPropertyBeingAutomated === wanted.property;
    });
    return (automator || owner.addAutomator(wanted.property)).addAutomationCurve(preset.parameter);
  }

  // A curve's record holds its ID, and the fingerprints of the design's curve and of what Studio made of that.
  function applyCurve(event, wanted, record) {
    var bus = event.masterTrack.mixerGroup;
    var owner = wanted.effect ? withId(bus.effectChain.effects, record.effects[wanted.effect]) : bus;
    var made = record.curves[wanted.key];
    var curve = made ? findCurve(bus, made[0]) : owner && addCurve(event, owner, wanted);
    if (!curve || (made && curveFingerprint(curve) !== made[2])) {
      report.kept.push(event.name + ": " + wanted.key);
      return;
    }
    var designed = fingerprint([wanted.xs, wanted.ys]);
    if (made && made[1] === designed) return;
    curve.automationPoints.slice().forEach(function (point) { project.deleteObject(point); });
    wanted.xs.forEach(function (x, place) { curve.addAutomationPoint(x, wanted.ys[place]); });
    record.curves[wanted.key] = [curve.id, designed, curveFingerprint(curve)];
    if (made) report.updated.push(event.name + ": " + wanted.key);
  }

  function unwantedKeys(made, wanted) {
    return Object.keys(made).filter(function (key) {
      return !find(wanted, function (one) { return one.key === key; });
    });
  }

  // Deletes the untouched curves that the design no longer has, and the effects that nothing then controls.
  function dropUnwanted(event, wanted, record) {
    var bus = event.masterTrack.mixerGroup;
    unwantedKeys(record.curves, wanted.curves).forEach(function (key) {
      var curve = findCurve(bus, record.curves[key][0]);
      if (curve && curveFingerprint(curve) === record.curves[key][2]) {
        project.deleteObject(curve.automator.automationCurves.length === 1 ? curve.automator : curve);
        report.updated.push(event.name + ": " + key);
      }
      delete record.curves[key];
    });
    unwantedKeys(record.effects, wanted.effects).forEach(function (key) {
      var effect = withId(bus.effectChain.effects, record.effects[key]);
      if (effect && effect.automators.length + effect.modulators.length === 0) project.deleteObject(effect);
      delete record.effects[key];
    });
  }

  function applyEvent(wanted) {
    var create = function () {
      var event = project.workspace.addEvent(wanted.name, false);
      event.note = wanted.note;
      return event;
    };
    apply("Event", wanted.name, create, function (event, record) {
      record.effects = record.effects || {};
      record.curves = record.curves || {};
      addEffects(event.masterTrack.mixerGroup.effectChain, wanted.effects, record.effects);
      wanted.curves.forEach(function (curve) { applyCurve(event, curve, record); });
      dropUnwanted(event, wanted, record);
    });
  }

  function listed(title, lines) {
    return lines.length > 0 ? "\n\n" + title + ":\n" + lines.join("\n") : "";
  }

  function applyDesign() {
    var scripts = String(project.filePath).replace(/[^\/\\]*$/, "Scripts");
    var folder = studio.system.getText("The folder of Earshot's export, which holds reverbs-normalised:", scripts);
    if (!folder) return;
    var missing = find(design.returns, function (wanted) {
      return !studio.system.getFile(folder + "/" + wanted.response).exists();
    });
    if (missing) {
      studio.system.message(folder + "/" + missing.response + " does not exist, so nothing was changed.");
      return;
    }
    report = { created: 0, updated: [], kept: [] };
    design.parameters.forEach(applyParameter);
    design.returns.forEach(function (wanted) { applyReturn(wanted, folder); });
    design.events.forEach(applyEvent);
    studio.system.message("Earshot created " + report.created + " parameters, returns and events." +
      listed("Updated", report.updated) + listed("Kept as they are in Studio", report.kept));
  }

  studio.menu.addMenuItem({ name: "Earshot\\Apply " + design.level, execute: applyDesign });
})();
