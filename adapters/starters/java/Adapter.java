// A starter adapter, on Gson. Copy it, call your engine at the two marked places, and run
//
//   impulseref run -- java -cp /usr/share/java/gson.jar Adapter.java

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

public class Adapter {
  // The members have the names that they have in JSON. One that is left out is 0 or null.
  record Case(String id, String op, JsonObject in) {}
  record Shape(String type, double[] center, double radius) {}
  record Mass(Shape shape, double density) {}
  record Body(double mass, double inertia, double[] position, double[] velocity, double angular_velocity) {}
  record Impact(Body a, Body b, double[] point, double[] point_b, double[] normal, double restitution,
                double friction, String law) {}

  static Map<String, Object> mass2d(Mass in) {
    Shape shape = in.shape;
    if (!shape.type.equals("circle")) return Map.of("skip", "only circles");
    // YOUR ENGINE HERE: make the shape and read its mass properties. These two lines stand in for it.
    double mass = in.density * Math.PI * shape.radius * shape.radius;
    double inertia = mass * shape.radius * shape.radius / 2;
    return Map.of("out", Map.of("mass", mass, "centroid", shape.center, "inertia", inertia));
  }

  static Map<String, Object> impulse2d(Impact in) {
    if (in.friction > 0 || "tangential".equals(in.law) || in.point_b != null) {
      return Map.of("skip", "only frictionless impacts at one point");
    }
    // YOUR ENGINE HERE: make the bodies, hand the solver the contact, step, and read the velocities.
    // The rest of this method stands in for it. The normal points from a to b and need not be unit.
    double nx = in.normal[0], ny = in.normal[1], closing = 0, k = 0;
    Body[] bodies = {in.a, in.b};
    double[] sign = {-1, 1}, push = new double[2], turn = new double[2];
    for (int i = 0; i < 2; i++) {
      Body body = bodies[i];
      double arm = (in.point[0] - body.position[0]) * ny - (in.point[1] - body.position[1]) * nx;
      push[i] = body.mass == 0 ? 0 : 1 / body.mass; // 0 means immovable
      turn[i] = body.inertia == 0 ? 0 : arm / body.inertia;
      closing += sign[i] * (body.velocity[0] * nx + body.velocity[1] * ny + body.angular_velocity * arm);
      k += push[i] * (nx * nx + ny * ny) + turn[i] * arm;
    }
    double j = closing < 0 && k > 0 ? -(1 + in.restitution) * closing / k : 0;
    Object[] after = new Object[2];
    for (int i = 0; i < 2; i++) {
      double[] v = bodies[i].velocity;
      double kick = sign[i] * j * push[i], spin = bodies[i].angular_velocity + sign[i] * j * turn[i];
      after[i] = Map.of("velocity", List.of(v[0] + kick * nx, v[1] + kick * ny), "angular_velocity", spin);
    }
    return Map.of("out", Map.of("a", after[0], "b", after[1], "impulse", List.of(j * nx, j * ny)));
  }

  public static void main(String[] arguments) throws IOException {
    // Left to itself, Gson would throw on a NaN, which should be judged.
    Gson gson = new GsonBuilder().serializeSpecialFloatingPointValues().create();
    System.out.println(gson.toJson(Map.of("engine", "my-engine", "version", "0.1", "precision", "f64",
                                          "edition", 2, "ops", List.of("mass2d", "impulse2d"))));
    var lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = lines.readLine()) != null;) {
      if (line.isBlank()) continue;
      Case asked = gson.fromJson(line, Case.class);
      JsonObject reply = gson.toJsonTree(switch (asked.op) {
        case "mass2d" -> mass2d(gson.fromJson(asked.in, Mass.class));
        case "impulse2d" -> impulse2d(gson.fromJson(asked.in, Impact.class));
        default -> Map.of("skip", "no " + asked.op);
      }).getAsJsonObject();
      reply.addProperty("id", asked.id);
      System.out.println(gson.toJson(reply));
    }
  }
}
