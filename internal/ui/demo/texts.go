package demo

import "strings"

const (
	welcome = "This handbook follows a small harvest from the field to the flour sack. " +
		"Like most sites it has grown mirrors, print versions and reprints, which you will find below."
	digest = "That was the week in two paragraphs. The barley came in early, the rye is still standing, " +
		"and the roof of the lower barn has to be mended before any of it goes inside. " +
		"Bring gloves on Saturday, and a ladder if you own one that reaches the gutter."
	otters = "Otters have moved into the tail race, so ring the bell and wait a minute before the water comes."
)

var threshing = article{title: "Threshing by hand", text: []string{
	"Threshing loosens the grain from the ear. Wait until the sheaves have dried for a week, and test a kernel with your thumbnail: " +
		"if it dents, the crop is not ready, and beating will only bruise it.",
	"Lay a clean sheet on a hard floor and put the sheaves on it in two rows, with the ears meeting in the middle. " +
		"Strike them with a flail or a stout stick, working from one end to the other, then turn them and go back.",
	"A good rhythm matters more than force. Let the weight of the tool do the work, and stop when the ears feel hollow. " +
		"One person can clear about ten sheaves in half an hour.",
	"Lift the straw away with a fork and shake it over the sheet, since loose kernels hide in it. " +
		"What remains is a heap of grain and chaff, ready for winnowing.",
}}

var winnowing = article{title: "Winnowing", text: []string{
	"Winnowing parts grain from chaff by weight. Choose a day with a steady breeze, or stand a fan on a chair, " +
		"and place a wide tub on the ground a little way downwind of your feet.",
	"Pour the mixture slowly from shoulder height. The kernels fall almost straight, while husks and dust drift beyond the tub. " +
		"If good grain is blown away too, lower your hands.",
	"Three or four passes are usually enough. Pick out small stones by hand afterwards, because they fall exactly as the grain does " +
		"and will chip a millstone.",
}}

var storing = article{title: "Storing grain", text: []string{
	"Grain keeps for years when it is dry, cool and sealed. Damp is the first enemy: a bin filled on a humid evening can grow warm " +
		"within days, and warmth means that mould has started.",
	"Use metal bins with tight lids and raise them off the floor on slats. Mice chew through sacks and plastic, " +
		"and a concrete floor sweats whenever the weather turns.",
	"Look into every bin each month. Push your arm in up to the elbow, smell it, and watch for weevils. " +
		"Three days in a freezer will cure a small batch without harming the flour.",
	"Label each bin with the field and the year, and always mill the oldest first. " +
		"Seed for next spring belongs in a separate, smaller box.",
}}

var milling = article{title: "Milling", text: []string{
	"Set the stones so close that a sheet of paper just drags between them, and feed the grain in a thin, even stream. " +
		"Rub the first flour between finger and thumb: it should feel soft, and no warmer than your hand.",
	"Never let the stones run empty, since they will grind each other. Sift the meal twice for white flour, and give the bran to the hens.",
}}

// sluice gives two reference pages that share nearly all their words, and are not copies.
func sluice(verb string) article {
	return article{title: strings.ToUpper(verb) + " SLUICE", text: []string{
		"The " + verb + " command moves the gate between the millpond and the wheel. It returns when the gate has stopped, " +
			"and reports the water level on both sides of it.",
		"You must be the miller on duty to " + verb + " the sluice. The command cannot run inside a grinding session, " +
			"and it fails if the rack in front of the gate is blocked by branches or ice.",
		"The gate travels one notch a second. If the motor draws too much current, the gate halts where it is and a bell rings " +
			"in the mill house. All movements are written to the day book with their time.",
		"Always " + verb + " the gate in daylight when you can, and look at the tail race first.",
	}}
}
