// A starter adapter, on Json.NET (Newtonsoft.Json). Copy it, call your engine at the two marked places, and run
//
//   cp /usr/lib/cli/Newtonsoft.Json-5.0/Newtonsoft.Json.dll . && mcs -r:Newtonsoft.Json.dll Adapter.cs
//   impulseref run -- mono Adapter.exe
using System;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

static class Adapter {
  // Throw this, with the reason, for a case that your engine cannot stage.
  sealed class Skip : Exception {
    public Skip(string reason) : base(reason) {}
  }

  static object Mass2d(JToken input) {
    JToken shape = input["shape"];
    if ((string)shape["type"] != "circle") throw new Skip("only circles");
    // YOUR ENGINE HERE: make the shape and read its mass properties. These two lines stand in for it.
    double radius = (double)shape["radius"];
    double mass = (double)input["density"] * Math.PI * radius * radius;
    return new { mass, centroid = shape["center"], inertia = mass * radius * radius / 2 };
  }

  static object Impulse2d(JToken input) {
    if ((double?)input["friction"] > 0 || (string)input["law"] == "tangential" || input["point_b"] != null)
      throw new Skip("only frictionless impacts at one point");
    // YOUR ENGINE HERE: make the bodies, hand the solver the contact, step, and read the velocities.
    // The rest of this method stands in for it. The normal points from a to b and need not be unit.
    double[] point = Vector(input["point"]), n = Vector(input["normal"]);
    JToken[] bodies = { input["a"], input["b"] };
    double[] sign = { -1, 1 }, push = new double[2], turn = new double[2];
    double closing = 0, k = 0;
    for (int i = 0; i < 2; i++) {
      double[] position = Vector(bodies[i]["position"]), v = Vector(bodies[i]["velocity"]);
      double mass = (double)bodies[i]["mass"], inertia = (double)bodies[i]["inertia"];
      double arm = (point[0] - position[0]) * n[1] - (point[1] - position[1]) * n[0];
      push[i] = mass == 0 ? 0 : 1 / mass;  // 0 means immovable
      turn[i] = inertia == 0 ? 0 : arm / inertia;
      closing += sign[i] * (v[0] * n[0] + v[1] * n[1] + (double)bodies[i]["angular_velocity"] * arm);
      k += push[i] * (n[0] * n[0] + n[1] * n[1]) + turn[i] * arm;
    }
    double j = closing < 0 && k > 0 ? -(1 + (double)input["restitution"]) * closing / k : 0;
    Func<int, object> after = i => {
      double[] v = Vector(bodies[i]["velocity"]);
      double kick = sign[i] * j * push[i], spin = (double)bodies[i]["angular_velocity"] + sign[i] * j * turn[i];
      return new { velocity = new[] { v[0] + kick * n[0], v[1] + kick * n[1] }, angular_velocity = spin };
    };
    return new { a = after(0), b = after(1), impulse = new[] { j * n[0], j * n[1] } };
  }

  static double[] Vector(JToken value) => new[] { (double)value[0], (double)value[1] };

  // Json.NET writes numbers in full and with a point, whatever the machine's culture. ToString() does not.
  static void Print(object record) => Console.WriteLine(JsonConvert.SerializeObject(record));

  static void Main() {
    Print(new { engine = "my-engine", version = "0.1", precision = "f64", edition = 2,
                ops = new[] { "mass2d", "impulse2d" } });
    for (string line; (line = Console.ReadLine()) != null;) {
      if (line.Trim() == "") continue;
      JObject record = JObject.Parse(line);
      string id = (string)record["id"], op = (string)record["op"];
      try {
        if (op == "mass2d") Print(new { id, @out = Mass2d(record["in"]) });
        else if (op == "impulse2d") Print(new { id, @out = Impulse2d(record["in"]) });
        else throw new Skip("no " + op);
      } catch (Skip reason) {
        Print(new { id, skip = reason.Message });
      }
    }
  }
}
