// What the fox says as a lesson opens. It teaches the page, one button at a time.

import { isDone, lessons } from "./lessons.js";

const FIRST = [
  "Hello! Read the lesson, and then try it.",
  "Click in the box called Your program, and type over the word pass. Then press Run, and watch the robot.",
];
const TIPS = [
  "Stuck? Press Hint. Hints cost nothing.",
  "After a run, the arrows under the picture step through it, one command at a time.",
  "Your work is saved as you type. Under your program, the curved arrow undoes a change.",
  "Check adds up your points for all the lessons. Download saves them all as one file.",
];
const MANY_WORLDS =
  "Run plays the world in the picture. If you win it, I play all the others too. Press Another world to look at them.";
const BY_LESSON = {
  spiral: "After a run, Variables appears under your program. Step with the arrows to see the counter change.",
  twin_roads: "After a run, step with the arrows, and watch Variables under your program.",
  lost_count: "Whatever you print appears under your program, at the step that printed it.",
};

/** The arguments of `fox.say`. */
export function greeting(lesson) {
  if (isDone(lesson)) return ["good", "You have won this one.", "Try another way, if you like. Your winning answer is kept."];
  const place = lessons.indexOf(lesson);
  const hasNewWorlds = lesson === lessons.find(({ worlds }) => worlds > 1);
  const news = [hasNewWorlds && MANY_WORLDS, BY_LESSON[lesson.id]];
  if (place === 0) return ["plain", ...FIRST, ...news];
  if (lesson.steps.length) return ["sly", "This one comes in steps.", "Run your program after each, and I will tell you if it works."];
  const task = lesson.worlds > 1 ? `Can one program win all ${lesson.worlds} worlds?` : "Can you get the flag?";
  const said = [TIPS[place - 1], ...news].filter(Boolean);
  return ["sly", task, ...(said.length ? said : ["Write your program, then press Run."])];
}
