/** Sources of regular expressions, for the words that the grammar has left and for the texts of spells. */
export const CONDITION =
  "(?:blinded|charmed|deafened|frightened|grappled|incapacitated|invisible|paralyzed|petrified|poisoned|prone|restrained|stunned|unconscious)";

export const CREATURE_TYPE =
  "(?:aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant|undead)";
