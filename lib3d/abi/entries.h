// ENTRIES repeats ENTRY(i) for each i below 16384.
#define ENTRY4(i) ENTRY(4*(i)); ENTRY(4*(i)+1); ENTRY(4*(i)+2); ENTRY(4*(i)+3)
#define ENTRY16(i) ENTRY4(4*(i)); ENTRY4(4*(i)+1); ENTRY4(4*(i)+2); ENTRY4(4*(i)+3)
#define ENTRY64(i) ENTRY16(4*(i)); ENTRY16(4*(i)+1); ENTRY16(4*(i)+2); ENTRY16(4*(i)+3)
#define ENTRY256(i) ENTRY64(4*(i)); ENTRY64(4*(i)+1); ENTRY64(4*(i)+2); ENTRY64(4*(i)+3)
#define ENTRY1024(i) ENTRY256(4*(i)); ENTRY256(4*(i)+1); ENTRY256(4*(i)+2); ENTRY256(4*(i)+3)
#define ENTRY4096(i) ENTRY1024(4*(i)); ENTRY1024(4*(i)+1); ENTRY1024(4*(i)+2); ENTRY1024(4*(i)+3)
#define ENTRIES ENTRY4096(0); ENTRY4096(1); ENTRY4096(2); ENTRY4096(3)
