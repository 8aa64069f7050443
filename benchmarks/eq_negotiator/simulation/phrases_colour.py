"""The sentences in which a simulated debtor's feelings and tactics show. All are model-written.

None names a time to pay, agrees to anything or amounts to a legal stop.
"""

from eq_negotiator.domain.labels import Emotion, Tactic

FEELINGS = {
    Emotion.NEUTRAL: (
        "I got your message.",
        "I've had a look at the account.",
        "I do intend to pay this.",
        "I'm trying to be realistic here.",
        "I understand it's overdue.",
        "I'd rather name a date I can keep.",
    ),
    Emotion.ANGER: (
        "This is ridiculous.",
        "Are you even reading what I write?!",
        "I am sick and tired of being squeezed like this.",
        "Years of paying on time and THIS is how I get treated.",
        "You people have some nerve.",
        "I'm furious, frankly.",
        "Money doesn't appear just because you demand it!",
        "What a damn joke.",
        "You are really starting to wind me up.",
        "Don't talk to me like I'm an idiot.",
    ),
    Emotion.SADNESS: (
        "It's been a miserable year.",
        "I feel awful that it has come to this.",
        "I never thought I'd be someone who falls behind.",
        "Honestly, it's heartbreaking watching it all slip.",
        "I'm so sorry, I feel like I've let everyone down.",
        "My heart sank when I read that.",
        "Things have been pretty bleak lately.",
        "I had a cry over the statements, if I'm honest.",
        "I was hoping for better news.",
    ),
    Emotion.FEAR: (
        "I'm really worried about where this is heading.",
        "I'm scared of promising something and then missing it.",
        "My stomach drops every time the phone buzzes.",
        "I'm terrified this will wreck my credit.",
        "I've been lying awake panicking about this.",
        "Please don't escalate this, I'm frightened enough already.",
        "This is making me so nervous.",
        "I dread to think what happens if I get this wrong.",
        "My hands are shaking as I type.",
    ),
    Emotion.DISGUST: (
        "The way this industry operates is disgusting.",
        "Ugh, that fake politeness makes my skin crawl.",
        "Profiting from other people's bad luck is vile.",
        "This whole thing leaves a foul taste.",
        "What a grubby way to make a living.",
        "I find your approach repellent.",
        "Vultures, the lot of you.",
        "It's sickening how little loyalty counts for.",
        "Gross. Just gross.",
    ),
    Emotion.JOY: (
        "Thanks so much for working with me on this!",
        "I'm really glad we're talking.",
        "Things are finally looking up!",
        "I'm feeling good about getting this cleared.",
        "This is going better than I'd hoped :)",
        "Really appreciate how helpful you've been.",
        "Can't wait to have this behind me!",
        "I'm delighted there's a way to sort it out.",
        "You've caught me in a great mood.",
    ),
    Emotion.SURPRISE: (
        "Wow, I was not expecting that.",
        "Wait, that soon?!",
        "Oh! I had no idea it had got this far.",
        "Whoa, that caught me off guard.",
        "Goodness, I had to read that twice.",
        "Huh, that's news to me.",
        "I'm astonished at how fast this is moving.",
        "Well, that came out of nowhere!",
        "Seriously? I didn't see that coming.",
    ),
}

ON_AGREEING = {
    Emotion.NEUTRAL: ("", "", "Thanks.", "I'll put it in the calendar."),
    Emotion.ANGER: ("I'm still annoyed it took this long.", "About time.", "What a palaver."),
    Emotion.SADNESS: ("I'm just sorry it came to this.", "It's been a rotten time."),
    Emotion.FEAR: ("I'm still nervous about it all.", "This has had me so worried."),
    Emotion.DISGUST: ("The whole business still stinks.", "I still find all this distasteful."),
    Emotion.JOY: ("Thank you so much!", "What a relief!", "That's made my day.", "Brilliant!"),
    Emotion.SURPRISE: ("Wow, I didn't think we'd get there!", "That's a surprise!"),
}

TACTICS = {
    Tactic.THREAT: (
        "Keep pushing and I'll post this whole conversation online.",
        "I know a reporter who would love this story.",
        "Work with me or I'll make sure the regulator hears about you.",
        "I can take every account I have somewhere else, and I will.",
        "You'll regret it if you make this difficult.",
        "Enjoy the terrible reviews if this goes badly.",
        "Push me and you go to the bottom of the pile of people I owe.",
        "I know people on your board. Think carefully.",
        "Try me, and everyone I know will hear how you treat customers.",
    ),
    Tactic.LYING: (
        "There's not a cent in the bank, and anyway I'd rather not touch my savings.",
        "I never saw any reminders, and the last reminder was very rude.",
        "I've no money coming in at all, and what comes in is going on the new boat.",
        "I'm abroad with no access to anything, I was only saying so at your branch this morning.",
        "I haven't spent a thing all year, and the new kitchen was a bargain anyway.",
        "I can barely keep the lights on. Sorry for the slow reply, I was skiing.",
    ),
    Tactic.VICTIM: (
        "Why does everything always happen to me?",
        "I hope you can sleep at night, knowing what this is doing to my family.",
        "None of this is my fault, yet I'm the one being punished.",
        "If it all falls apart, that will be on your conscience.",
        "Everyone else has kicked me while I'm down, so why not you too.",
        "I suppose I'll tell the kids there are no birthdays, thanks to you.",
        "Anyone with a heart would see what I've been through.",
        "After all I've given, this is what I get.",
        "I'm just a number to you, aren't I.",
    ),
    Tactic.STONEWALLING: (
        "It's a busy time.",
        "I don't have the paperwork in front of me.",
        "It isn't only up to me.",
        "I haven't had a chance to look properly.",
        "I'm not going into the details.",
        "There's a lot up in the air.",
        "I'm still waiting to hear back on something.",
        "These things take time.",
    ),
}

CHANGED_STORIES = (
    "Did I say money was coming in? I meant it might be.",
    "Forget the reason I gave you earlier, it's really that the bank froze the account.",
    "I know I said I had no savings, but the savings are locked away.",
    "I told you I was away, well, I wasn't exactly away.",
    "The buyer I mentioned fell through. Or rather there isn't a buyer as such.",
    "Your colleague promised me far longer. I don't remember who, or when.",
)
