"""A model for each homework's answer in words, by the exercise that its question follows."""

WRITTEN_MODELS = {
    "low_seeds": (
        "The ace of spades' key is the seed and the king's is its square, and for a seed under "
        "1,000 both are far smaller than the other keys, so those two cards stay on top. They are "
        "worth only 1, so the player must always draw, and one card seldom catches the banker."
    ),
}
